#include <gmock/gmock.h>

#include <kiln8/depth_rows.hpp>
#include <kiln8/error.hpp>
#include <kiln8/minimap.hpp>
#include <kiln8/sheet_banks.hpp>
#include <kiln8/terrain.hpp>

#include "capped.hpp"
#include "effects/pictures.hpp"
#include "raster/simd.hpp"

namespace kiln8 {
namespace {

using testing::ElementsAre;

TEST(SheetBanks, NumbersRunOnFromSheetToSheet) {
  SheetBanks banks(2, 1);
  EXPECT_EQ(banks.add(from_text({"1122", "3344"})), 0);
  EXPECT_EQ(banks.add(from_text({"5667"})), 4);
  EXPECT_THROW(banks.add(from_text({"123"})), Error);

  Surface screen(6, 1);
  banks.draw(screen, 2, {0, 0});
  banks.draw(Canvas(screen), 4, {2, 0}, {.frame = 1, .flip = Flip::x});
  for (const int missing : {-1, 6, huge}) banks.draw(screen, missing, {4, 0});
  EXPECT_EQ(as_text(screen), Picture{"3376.."});
  EXPECT_EQ(as_text(banks.sheet(1)), Picture{"5667"});
  EXPECT_THROW(banks.sheet(2), Error);
}

std::vector<int> order_of(const DepthRows& rows, int top = 0, int bottom = huge) {
  std::vector<int> order;
  rows.for_each([&](int thing) { order.push_back(thing); }, top, bottom);
  return order;
}

TEST(DepthRows, OrdersByRowAndThenByArrival) {
  DepthRows rows(4, 8, 5);
  for (int thing = 0; const int y : {20, huge, 17, tiny, 9}) rows.place(thing++, y);
  EXPECT_THAT(order_of(rows), ElementsAre(3, 4, 0, 2, 1));
  rows.place(0, 23);
  rows.place(3, 16);
  EXPECT_THAT(order_of(rows, 16, 23), ElementsAre(0, 2, 3));
  EXPECT_THROW(rows.place(5, 0), Error);
}

TEST(DepthRows, AThingMayLeaveWhileItIsVisited) {
  DepthRows rows(1, 8, 4);
  for (int thing = 0; thing < 4; ++thing) rows.place(thing, 0);
  rows.for_each([&](int thing) { rows.remove(thing % 2 == 0 ? thing : -1); });
  EXPECT_THAT(order_of(rows), ElementsAre(1, 3));
  EXPECT_FALSE(rows.contains(2));
}

TEST(DepthRows, RefusesAVisitThatMovesTheNextThing) {
  DepthRows rows(2, 8, 2);
  for (const int thing : {0, 1}) rows.place(thing, 0);
  EXPECT_THROW(rows.for_each([&](int) { rows.place(1, 8); }), Error);
  rows.place(1, 0);
  EXPECT_THROW(rows.for_each([&](int) { rows.remove(1); }), Error);
}

Picture sights(const Fog& fog) {
  Surface picture(fog.width(), fog.height());
  fill_pixels(picture, [&](int x, int y) { return fog.sight({x, y}); });
  return as_text(picture);
}

FogStyle halving_style() {
  FogStyle style{.unseen = 9};
  for (uint8_t& colour : style.dim) colour /= 2;
  return style;
}

int shaded(int colour, Sight sight) { return std::array{9, colour / 2, colour}[static_cast<int>(sight)]; }

TEST(Fog, RemembersWhatWasSeen) {
  Fog fog(9, 5);
  fog.reveal({2, 2}, 2);
  fog.hide_all();
  fog.reveal({5, 2}, 1);
  EXPECT_EQ(sights(fog), (Picture{".111.....", "1111222..", "1111222..", "1111222..", ".111....."}));
}

TEST(Fog, AFringeIsHalfSeen) {
  Fog fog(5, 3);
  fog.reveal({0, 1}, 1, 3);
  EXPECT_EQ(sights(fog), (Picture{"222.2", "22.2.", "222.2"}));
}

TEST(Fog, DiscsCrossWordsAndEdges) {
  Dice dice(1);
  for (int round = 0; round < 40; ++round) {
    Fog fog(dice.roll(1, 200), 12);
    const Point centre{dice.roll(-40, 240), dice.roll(-20, 30)};
    const int radius = dice.roll(0, 120);
    fog.reveal(centre, radius);
    Surface expected(fog.width(), fog.height());
    fill_pixels(expected, [&](int x, int y) {
      return (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= radius * (radius + 1) ? 2 : 0;
    });
    ASSERT_EQ(sights(fog), as_text(expected));
  }
}

TEST(Fog, TakesAnyCoordinates) {
  Fog fog(2, 1);
  fog.reveal({tiny, huge}, 5, huge);
  fog.reveal({0, 0}, tiny);
  EXPECT_EQ(sights(fog), Picture{".."});
  fog.reveal({0, 0}, huge, huge);
  EXPECT_EQ(sights(fog), Picture{"22"});
  Surface screen(2, 1);
  fog.draw(Canvas(screen), {huge, tiny}, halving_style());
  EXPECT_EQ(as_text(screen), Picture{"99"});
}

TEST(Fog, EveryTargetDrawsThePlainResult) {
  Dice dice(2);
  Fog fog(190, 120);
  for (int round = 0; round < 16; ++round) {
    fog.hide_all();
    fog.reveal(dice.point(0, 150), 25, 4);
    const Surface before = dice.noise(150, 90, round % 2 == 0 ? Depth::bits4 : Depth::bits8);
    const Rect clip{dice.roll(0, 9), dice.roll(0, 9), dice.roll(1, 150), dice.roll(40, 90)};
    const Point camera = dice.point(-70, 70);
    Surface expected = before;
    fill_pixels(expected, [&](int x, int y) {
      const bool inside = !intersect(clip, {x, y, 1, 1}).empty();
      return shaded(before.get(x, y), inside ? fog.sight({x + camera.x, y + camera.y}) : Sight::visible);
    });
    simd::for_each_target([&](const char* name) {
      Surface screen = before;
      fog.draw(Canvas(screen).clipped(clip), camera, halving_style());
      EXPECT_TRUE(screen == expected) << name << ", round " << round;
    });
  }
}

TEST(Minimap, AlwaysEqualsAPictureDrawnAfresh) {
  Dice dice(3);
  for (const int tile_size : {1, 5, 8, 70}) {
    Surface ground = dice.noise(21, 13);
    Fog fog(21 * tile_size, 13 * tile_size);
    Minimap minimap(ground, tile_size, halving_style());
    const auto sight_of = [&](int x, int y) {
      return fog.sight({x * tile_size + tile_size / 2, y * tile_size + tile_size / 2});
    };
    for (int frame = 0; frame < 30; ++frame) {
      fog.hide_all();
      fog.reveal(dice.point(0, 16 * tile_size), 3 * tile_size);
      const Point changed = dice.point(-1, 14);
      ground.set(changed.x, changed.y, frame);
      minimap.set_ground(changed, frame);

      Surface expected(21, 13);
      fill_pixels(expected, [&](int x, int y) { return shaded(ground.get(x, y), sight_of(x, y)); });
      for (int marker = dice.roll(0, 6); marker > 0; --marker) {
        const Rect area{dice.roll(-2, 20), dice.roll(-2, 12), 4, 3};
        const auto needs = static_cast<Sight>(dice.roll(0, 2));
        minimap.mark(area, marker, needs);
        fill_pixels(expected, [&](int x, int y) {
          return !intersect(area, {x, y, 1, 1}).empty() && sight_of(x, y) >= needs ? marker : expected.get(x, y);
        });
      }
      minimap.update(fog);
      ASSERT_EQ(as_text(minimap.picture()), as_text(expected)) << tile_size << ", frame " << frame;
    }
  }
}

TEST(Minimap, RedrawsOnlyWhatChanged) {
  Fog fog(64, 64);
  Minimap minimap(Surface(64, 64), 1, {});
  const auto frame_with_unit_at = [&](int x) {
    fog.hide_all();
    fog.reveal({30, 30}, 1);
    minimap.mark({x, 30, 1, 1}, 8);
    return minimap.update(fog);
  };
  EXPECT_EQ(frame_with_unit_at(30), 9);
  EXPECT_EQ(frame_with_unit_at(30), 0);
  EXPECT_EQ(frame_with_unit_at(31), 2);
  EXPECT_THROW(minimap.update(Fog(64, 65)), Error);
}

Picture corners_of(const TerrainMap& map) {
  Surface picture(map.width() + 1, map.height() + 1);
  fill_pixels(picture, [&](int x, int y) { return map.terrain({x, y}); });
  return as_text(picture);
}

int cells_without_tile(const TerrainMap& map) {
  int count = 0;
  for (int cell = 0; cell < map.width() * map.height(); ++cell) {
    const Point place{cell % map.width(), cell / map.width()};
    count += map.terrain_set().corners_of(map.tile(place)) == map.corners(place) ? 0 : 1;
  }
  return count;
}

/// Any two terrains may share a tile, but never three.
TerrainSet every_pair(int terrains) {
  std::vector<TerrainTile> tiles;
  for (int pair = 0; pair < terrains * terrains; ++pair) {
    for (int shape = 0; shape < 16; ++shape) {
      Corners corners{};
      for (int corner = 0; corner < 4; ++corner)
        corners[corner] = (shape >> corner & 1) != 0 ? pair / terrains : pair % terrains;
      tiles.push_back({static_cast<int>(tiles.size()), corners});
    }
  }
  return TerrainSet(tiles);
}

TEST(Terrain, ThreeLayersTakeTwentySevenTiles) {
  const TerrainSet set(layered_tiles(3));
  EXPECT_EQ(set.tiles().size(), 27U);
  EXPECT_EQ(set.corners_of(2), (Corners{2, 2, 2, 2}));
  EXPECT_EQ(set.corners_of(3), (Corners{1, 0, 0, 0}));
  EXPECT_EQ(set.corners_of(19), (Corners{2, 2, 1, 1}));
  EXPECT_EQ(set.corners_of(27), std::nullopt);
}

TEST(Terrain, WaterOnGrassGetsAShore) {
  TerrainMap map(TerrainSet(layered_tiles(3)), 5, 4, 2);
  map.paint({2, 2, 2, 1}, 0);
  EXPECT_EQ(corners_of(map), (Picture{"222222", "211112", "21..12", "211112", "222222"}));
}

TEST(Terrain, StrokesKeepTheirPaintLeaveNoGapAndCanBeUndone) {
  Dice dice(4);
  for (const int terrains : {2, 3, 4, 7}) {
    for (const TerrainSet& set : {TerrainSet(layered_tiles(terrains)), every_pair(std::min(terrains, 4))}) {
      TerrainMap map(set, 20, 20);
      for (int stroke = 0; stroke < 60; ++stroke) {
        const Picture before = corners_of(map);
        const std::array brush{dice.point(0, 20), dice.point(0, 20), dice.point(-2, 22)};
        const auto terrain = static_cast<Terrain>(dice.roll(0, set.tiles().back().corners[0]));
        const std::span<const CornerChange> changes = map.paint(brush, terrain);
        ASSERT_EQ(map.terrain(brush[0]), terrain);
        ASSERT_EQ(cells_without_tile(map), 0) << terrains << " terrains, stroke " << stroke;

        TerrainMap undone = map;
        std::for_each(changes.rbegin(), changes.rend(),
                      [&](CornerChange each) { undone.set(each.corner, each.before); });
        ASSERT_EQ(corners_of(undone), before);
      }
    }
  }
}

TEST(Terrain, PaintDoesNotCreepAlongABorder) {
  TerrainMap map(every_pair(3), 40, 6);
  map.paint({0, 3, huge, huge}, 1);
  EXPECT_LE(map.paint({20, 3, 1, 1}, 2).size(), 9U);
  EXPECT_EQ(cells_without_tile(map), 0);
}

TEST(Terrain, AnUnfinishedSetNeitherFloodsNorFails) {
  TerrainMap map(TerrainSet({{10, {0, 0, 0, 0}}, {11, {1, 1, 1, 1}}, {12, {1, 1, 0, 0}}, {13, {2, 2, 2, 2}}}), 99, 99);
  map.paint({50, 50, 1, 1}, 1);
  EXPECT_EQ(map.tile({20, 50}), 10);
  EXPECT_EQ(map.paint({5, 5, 1, 1}, 2).size(), 1U);
  EXPECT_EQ(map.tile({5, 5}), 10);
  EXPECT_EQ(map.tile({tiny, huge}), 10);
}

TEST(Terrain, FillStopsAtOtherTerrain) {
  TerrainMap map(TerrainSet(layered_tiles(3)), 5, 1);
  map.paint({3, 0, 1, 2}, 1);
  map.fill({0, 0}, 2);
  EXPECT_EQ(corners_of(map), (Picture{"2221..", "2221.."}));
  EXPECT_TRUE(map.fill({-1, 0}, 0).empty());
}

TEST(Terrain, VariantsFollowTheirWeights) {
  const TerrainMap map(TerrainSet({{0, {}, 3}, {1, {}, 1}, {2, {}, 0}}), 64, 64);
  Surface tiles(64, 64);
  fill_pixels(tiles, [&](int x, int y) { return map.tile({x, y}); });
  EXPECT_NEAR(count_of(tiles, 1), 1024, 100);
  EXPECT_EQ(count_of(tiles, 2), 0);
}

TEST(Strategy, SizesPastTheLimitsAreRefusedBeforeAnythingIsAllocated) {
  const Capped capped;
  EXPECT_THROW(TerrainSet({}), Error);
  const TerrainSet set(layered_tiles(1));
  EXPECT_THROW(TerrainMap(set, max_map_side + 1, 1), Error);
  EXPECT_THROW(Fog(max_side + 1, 1), Error);
  EXPECT_THROW(Minimap(ConstView{nullptr, max_side, max_side}, 2, {}), Error);
  EXPECT_THROW(SheetBanks(1, 1).add(ConstView{nullptr, max_side, max_side}), Error);
  for (const int size : {tiny, -1, 0, huge}) {
    EXPECT_THROW(layered_tiles(size), Error);
    EXPECT_THROW(TerrainMap(set, size, size), Error);
    EXPECT_THROW(Fog(size, size), Error);
    EXPECT_THROW(DepthRows(size, 8, size), Error);
    EXPECT_THROW(Minimap(Surface(8, 8), size, {}), Error);
    EXPECT_THROW(SheetBanks(size, size), Error);
    EXPECT_THROW(SheetBanks(1, 1).add(ConstView{nullptr, size, size}), Error);
  }
}

TEST(Strategy, PartsThatWereMovedFromAreEmpty) {
  Surface screen(8, 8);
  DepthRows rows(4, 8, 4);
  Fog fog(8, 8);
  Minimap minimap(screen, 1, {});
  TerrainMap map(TerrainSet(layered_tiles(3)), 8, 8);
  move_away(rows, fog, minimap, map);

  EXPECT_THROW(rows.place(0, 0), Error);
  EXPECT_THAT(order_of(rows), ElementsAre());
  fog.reveal({4, 4}, 9);
  fog.draw(Canvas(screen), {}, halving_style());
  EXPECT_EQ(count_of(screen, 9), 64);
  minimap.mark({0, 0, 8, 8}, 1);
  EXPECT_EQ(minimap.update(fog), 0);
  EXPECT_TRUE(map.paint({0, 0, 8, 8}, 1).empty());
  EXPECT_THROW(map.tile({1, 1}), Error);
}

}  // namespace
}  // namespace kiln8
