#include <gmock/gmock.h>

#include <cmath>
#include <kiln8/angle.hpp>
#include <kiln8/error.hpp>
#include <kiln8/orb.hpp>
#include <kiln8/rotation.hpp>
#include <numbers>

#include "capped.hpp"
#include "effects/pictures.hpp"

namespace kiln8 {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Picture drawn(const RotatedSprite& sprite, double turns, int pose = 0) {
  Surface screen(24, 24);
  sprite.draw(screen, {12, 12}, turns, {.frame = pose});
  return as_text(screen);
}

TEST(Angle, SinesAreCloseAndExactAtQuarterTurns) {
  for (int step = -3000; step < 3000; ++step) {
    const double turns = step / 997.0;
    ASSERT_NEAR(sine(turns), std::sin(turns * 2 * std::numbers::pi), 0.00002);
    ASSERT_NEAR(cosine(turns), std::cos(turns * 2 * std::numbers::pi), 0.00002);
  }
  EXPECT_EQ(sine(0.25), 1);
  EXPECT_EQ(cosine(-0.25), 0);
  EXPECT_EQ(cosine(not_a_number), 1);
  EXPECT_EQ(sine(1e300), 0);
}

TEST(Angle, TheNearestStepWrapsAround) {
  EXPECT_EQ(nearest_step(0.24, 16), 4);
  EXPECT_EQ(nearest_step(0.99, 16), 0);
  EXPECT_EQ(nearest_step(-1.0 / 3, 6), 4);
  EXPECT_EQ(nearest_step(1000.5, 6), 3);
}

TEST(Atlas, HoldsWhatEachCallDrew) {
  const Atlas atlas = prerender(2, 1, 3, [](View frame, int index) { frame.set(1, 0, index + 1); });
  EXPECT_EQ(as_text(atlas.sheet(2)), (Picture{".1.2", ".3.."}));
  EXPECT_EQ(as_text(atlas.frame(-1)), Picture{".3"});
}

TEST(Atlas, CutsASheetRowByRow) {
  EXPECT_EQ(as_text(cut_sheet(from_text({"1234", "5678"}), 2, 1).sheet(1)), (Picture{"12", "34", "56", "78"}));
  EXPECT_THAT([] { cut_sheet(Surface(10, 8), 4, 4); }, ThrowsMessage<Error>(HasSubstr("10x8 cannot be cut")));
}

TEST(Atlas, MirrorsHalves) {
  const Atlas halves(from_text({"12", "34"}));
  EXPECT_EQ(as_text(mirror_halves(halves, Mirror::right).frame(0)), (Picture{"1221", "3443"}));
  EXPECT_EQ(as_text(mirror_halves(halves, Mirror::below).frame(0)), (Picture{"12", "34", "34", "12"}));
}

TEST(Atlas, RefusesSizesPastTheLimit) {
  const Capped capped;
  EXPECT_THROW(Atlas(0, 8, 1), Error);
  EXPECT_THROW(Atlas(8, 8, tiny), Error);
  EXPECT_THROW(Atlas(1, 1, 10'000'000).compile(), Error);
  EXPECT_THROW(Atlas(8, 8, 3000).sheet(1), Error);
  EXPECT_THROW(mirror_halves(Atlas(max_side, 1, 1), Mirror::right), Error);
  EXPECT_THROW(Atlas(huge, huge, 1), Error);
  EXPECT_THAT([] { Atlas(max_side, max_side, 2); }, ThrowsMessage<Error>(HasSubstr("number of frames")));
}

TEST(Rotation, QuarterTurnsAreClockwiseAndKeepEveryRow) {
  for (const Sampling sampling : {Sampling::nearest, Sampling::pixel_art}) {
    const Rotations turned = prerotate(from_text({"123", "456", "789"}), {.steps = 4, .sampling = sampling});
    EXPECT_EQ(as_text(turned.frames.sheet(4)), (Picture{"123741987369", "456852654258", "789963321147"}));
  }
}

TEST(Rotation, TurnsAboutThePivot) {
  const Rotations turned = prerotate(from_text({"123"}), {.steps = 4, .pivot = Pivot{0.5, 0.5}});
  EXPECT_EQ(as_text(turned.frames.frame(0)), (Picture{".....", ".....", "..123", ".....", "....."}));
  EXPECT_EQ(as_text(turned.frames.frame(1)), (Picture{".....", ".....", "..1..", "..2..", "..3.."}));
}

TEST(Rotation, CellsHoldAllThatDirectRotationDraws) {
  Dice dice(1);
  for (int round = 0; round < 12; ++round) {
    const Point size = dice.point(1, 9);
    Surface block(size.x, size.y);
    fill_pixels(block, [](int, int) { return 1; });
    const Pivot pivot{dice.roll(-4, 20) / 2.0, dice.roll(-4, 20) / 2.0};
    const Rotations turned = prerotate(block, {.steps = 7, .sampling = Sampling::nearest, .pivot = pivot});
    for (int step = 1; step < 7; ++step) {
      const double cos = cosine(step / 7.0);
      const double sin = sine(step / 7.0);
      Surface roomy(48, 48);
      fill_pixels(roomy, [&](int column, int row) {
        const double x = column - 23.5 - pivot.x + std::floor(pivot.x);
        const double y = row - 23.5 - pivot.y + std::floor(pivot.y);
        return block.get(std::floor(pivot.x + (x * cos + y * sin)), std::floor(pivot.y + (y * cos - x * sin)));
      });
      ASSERT_EQ(count_of(turned.frames.frame(step), 1), count_of(roomy, 1)) << round << ", step " << step;
    }
  }
}

TEST(Rotation, PixelArtSamplingKeepsADiagonalLineWhole) {
  Surface diagonal(15, 15);
  for (int step = 0; step < 15; ++step) diagonal.set(step, step, 1);
  const auto rows_touched = [&](Sampling sampling) {
    const Atlas frames = prerotate(diagonal, {.steps = 8, .sampling = sampling, .pivot = Pivot{8, 7.5}}).frames;
    int rows = 0;
    for (const std::string& row : as_text(frames.frame(1))) rows += row.find('1') != std::string::npos ? 1 : 0;
    return rows;
  };
  EXPECT_GE(rows_touched(Sampling::pixel_art), 20);
  EXPECT_LT(rows_touched(Sampling::nearest), 20);
}

TEST(Rotation, AnotherKeyFillsTheCells) {
  const Rotations turned = prerotate(from_text({"5.5", "5.5", "5.5"}), {.steps = 4, .key = 5});
  EXPECT_EQ(as_text(turned.frames.frame(1)), (Picture{"555", "...", "555"}));
}

TEST(Rotation, SymmetriesStoreLessAndDrawTheSame) {
  struct Case {
    Picture poses;
    Symmetry symmetry;
    int stored_steps;
  };
  const std::vector<Case> cases{
      {{"1234", "5678", "9.1.", "2..3"}, {.flips = true}, 10},
      {{"1221", "3443", ".55.", "6..6"}, {.mirror = true}, 11},
      {{"1221", "3443", ".55.", "6..6"}, {.flips = true, .mirror = true}, 6},
      {{"1231", "3442", "2443", "1321"}, {.fold = 4}, 5},
      {{"1221", "2332", "2332", "1221"}, {.fold = 4, .flips = true, .mirror = true}, 3},
      {{"1111.12..66.", "2222.34..56.", "2222.65..43.", "1111.66..21."}, {.reversed_poses = true}, 10},
  };
  for (const Case& each : cases) {
    const Atlas poses = cut_sheet(from_text(each.poses), 4, 4);
    const Rotations part = prerotate(poses, {.steps = 20, .symmetry = each.symmetry});
    EXPECT_EQ(part.frames.count(), each.stored_steps * poses.count());
    const RotatedSprite from_part(part);
    const RotatedSprite from_all(prerotate(poses, {.steps = 20}));
    for (int frame = 0; frame < 20 * poses.count(); ++frame) {
      ASSERT_EQ(drawn(from_part, frame / 20.0, frame / 20), drawn(from_all, frame / 20.0, frame / 20))
          << each.poses.front() << ", frame " << frame;
    }
  }
}

TEST(TurnTable, ACrystalStoresASixth) {
  const TurnTable table(1, 96, {.fold = 6});
  EXPECT_EQ(table.stored_steps(), 16);
  EXPECT_EQ(table.pick(35.0 / 96), FramePick{3});
  EXPECT_EQ(TurnTable(1, 12, {.fold = 3, .flips = true}).pick(3.0 / 12), (FramePick{1, Flip::both}));
  EXPECT_THAT([] { TurnTable(1, 16, {.fold = 6}); }, ThrowsMessage<Error>(HasSubstr("multiple of 6 steps")));
}

TEST(RotatedSprite, DrawsThroughAPaletteAndAtAnyPoint) {
  const RotatedSprite sprite(prerotate(from_text({"12"}), {.steps = 2}));
  std::array<uint32_t, 2> pixels{};
  const View32 target{pixels.data(), 2, 1, sizeof pixels};
  const Palette palette{0, 100, 200};
  sprite.draw(target, palette, {1, 0}, 0.5);
  sprite.draw(target, palette, {tiny, huge}, not_a_number, {.frame = tiny});
  EXPECT_EQ(pixels, (std::array<uint32_t, 2>{200, 100}));
}

TEST(Rotation, RefusesWhatItCannotMake) {
  const Capped capped;
  Surface pole(1, max_side);
  Canvas(pole).clear(1);
  EXPECT_THAT(([&] { prerotate(pole, {.steps = TurnTable::max_entries, .sampling = Sampling::nearest}); }),
              ThrowsMessage<Error>(HasSubstr("1048576 turned frames would hold over")));
  EXPECT_THAT([&] { prerotate(pole, {.steps = 4}); }, ThrowsMessage<Error>(HasSubstr("longest side")));
  const Surface dot = from_text({"1"});
  EXPECT_THROW(prerotate(dot, {.steps = huge}), Error);
  EXPECT_THROW(prerotate(dot, {.pivot = Pivot{0, not_a_number}}), Error);
  EXPECT_THROW(prerotate(dot, {.steps = 0}), Error);
  EXPECT_THROW(prerotate(dot, {.pivot = Pivot{1e9, 0}}), Error);
  EXPECT_THROW(prerotate(Surface()), Error);
  EXPECT_THROW(RotatedSprite({Atlas(1, 1, 3), TurnTable(1, 4)}), Error);
}

TEST(Rotation, PartsThatWereMovedFromAreEmpty) {
  Rotations turned = prerotate(from_text({"12"}));
  RotatedSprite sprite(turned);
  move_away(sprite, turned.frames, turned.table);
  EXPECT_EQ(drawn(sprite, 0.3, 1), as_text(Surface(24, 24)));
  EXPECT_TRUE(turned.frames.frame(1).bounds().empty());
  EXPECT_THROW(turned.frames.sheet(1), Error);
  EXPECT_THROW(RotatedSprite{turned}, Error);
}

std::vector<uint8_t> nine_shades() { return {1, 2, 3, 4, 5, 6, 7, 8, 9}; }

TEST(Orb, IsRoundAndBrightestTowardTheLight) {
  const Surface orb = lit_orb(64, nine_shades());
  EXPECT_NEAR(64 * 64 - count_of(orb, 0), 32 * 32 * std::numbers::pi, 16);
  EXPECT_EQ(orb.get(22, 22), 9);
  EXPECT_EQ(orb.get(52, 52), 1);
  EXPECT_THROW(lit_orb(max_side + 1, {1}), Error);
  EXPECT_THAT([] { lit_orb(8, {0, 1}); }, ThrowsMessage<Error>(HasSubstr("transparent")));
}

TEST(Orb, ScalesAboutItsCentre) {
  Surface screen(6, 4);
  draw_orb(Canvas(screen), lit_orb(128, {1}), {3, 2}, 4);
  draw_orb(Canvas(screen), lit_orb(128, {2}), {tiny, huge}, huge);
  EXPECT_EQ(as_text(screen), (Picture{"..11..", ".1111.", ".1111.", "..11.."}));
  draw_orb(Canvas(screen), lit_orb(128, {3}), {-huge / 3, 0}, huge);
  EXPECT_EQ(count_of(screen, 3), 24);
}

TEST(Lathe, TakesTheSliceThatFacesTheSameWay) {
  Surface bands = lit_orb(60, {1});
  fill_pixels(bands, [&](int x, int y) { return bands.get(x, y) * (1 + y / 20); });
  Surface screen(8, 7);
  draw_lathe(Canvas(screen), bands, {4, 0}, std::vector<double>{1, 2, 3, 3, 3, 2, 1});
  EXPECT_EQ(as_text(screen),
            (Picture{"...11...", "..1111..", ".111111.", ".222222.", ".333333.", "..3333..", "...33..."}));
}

TEST(Lathe, TakesAnyRadiusAndPlace) {
  const Surface orb = lit_orb(16, {1});
  const std::vector<double> radii{not_a_number, -5, 1e300, 1e300, 1e300};
  Surface screen(2, 4);
  for (const Point top : {Point{1, 0}, {tiny, tiny}, {huge, huge}}) draw_lathe(Canvas(screen), orb, top, radii);
  EXPECT_EQ(as_text(screen), (Picture{"..", "..", "11", "11"}));
}

}  // namespace
}  // namespace kiln8
