#include "level/editing/layout.hpp"

#include <fmt/core.h>

#include <kiln8/error.hpp>

#include "level/editing/terrain_painter.hpp"
#include "level/tmx.hpp"

namespace kiln8::level {
namespace {

namespace fs = std::filesystem;

struct TemplateTerrain {
  const char* name;
  /// PICO-8's colours, as 0xRRGGBB.
  uint32_t ground;
  uint32_t speck;
  /// Where it meets the terrain before it.
  uint32_t rim;
  /// Where the specks lie among 8x8 pixels, in reading order from the lowest bit.
  uint64_t specks;
};

constexpr TemplateTerrain template_terrains[] = {{"grass", 0x008751, 0x008751, 0x008751, 0},
                                                 {"dirt", 0xab5236, 0x5f574f, 0xab5236, 0x0000200000040000},
                                                 {"water", 0x29adff, 0xc2c3c7, 0xfff1e8, 0x0000001800000000}};

/// The corners' terrains, mixed by how near each is to a pixel; 256 to a terrain.
int mixed_terrain(Corners corners, Point pixel, int side) {
  const int64_t whole = 2 * side;
  const int64_t right = 2 * pixel.x + 1;
  const int64_t down = 2 * pixel.y + 1;
  const auto across = [&](size_t left) { return corners[left] * (whole - right) + corners[left + 1] * right; };
  return static_cast<int>((across(0) * (whole - down) + across(2) * down) * 256 / (whole * whole));
}

uint32_t template_pixel(Corners corners, Point pixel, int side) {
  constexpr int border = 112;
  constexpr int rim_width = 36;
  const int depth = mixed_terrain(corners, pixel, side) + 256 - border;
  const TemplateTerrain& terrain = template_terrains[depth / 256];
  if (depth % 256 < rim_width) return terrain.rim;
  return (terrain.specks >> (pixel.y % 8 * 8 + pixel.x % 8) & 1) != 0 ? terrain.speck : terrain.ground;
}

void check_size(const Level& level, Point size, int more_layers = 0) {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_map_side) {
    throw Error(fmt::format("a level's sides are from 1 to {} tiles, not {}x{}", max_map_side, size.x, size.y));
  }
  const uint64_t layers = std::ranges::count(level.layers, Layer::Kind::tiles, &Layer::kind) + more_layers;
  if (layers * size.x * size.y > max_cells) throw Error(fmt::format("the layers may have {} tiles in all", max_cells));
}

TileSet tile_set_from(const fs::path& image_path, Point tile_size) {
  if (std::min(tile_size.x, tile_size.y) < 1 || std::max(tile_size.x, tile_size.y) > max_tile_side) {
    throw Error(fmt::format("a tile's sides are from 1 to {} pixels", max_tile_side));
  }
  const media::Image image = read_png(image_path);
  if (image.width < tile_size.x || image.height < tile_size.y) {
    throw Error(fmt::format("{}: the image is smaller than one tile", image_path.string()));
  }
  TileSet set;
  set.name = image_path.stem().string();
  set.tile_size = tile_size;
  set.image = {image_path, {}, {image.width, image.height}};
  return set;
}

TileSet first_tile_set(const fs::path& tiles, int tile_side) {
  if (has_extension(tiles, ".tsx")) return read_tile_set(tiles);
  const fs::path file = fs::path(tiles).replace_extension(".tsx");
  if (fs::exists(file)) return read_tile_set(file);
  TileSet set = tile_set_from(tiles, {tile_side, tile_side});
  set.path = file;
  const Point grid = set.grid(set.image.size);
  apply_template(set.wang_sets.emplace_back(WangSet{"terrain"}), 0, grid.x * grid.y);
  return set;
}

/// What lies past an edge tile, in the direction `beyond`, if its terrain runs straight on.
Gid continued(const std::vector<TerrainPainter>& painters, Gid edge, Point beyond, Point cell) {
  for (const TerrainPainter& painter : painters) {
    const std::optional<Corners> corners = painter.corners_of(edge);
    if (!corners) continue;
    const auto side = [](int direction, int own) { return direction == 0 ? own : int{direction > 0}; };
    Corners next{};
    for (int corner = 0; corner < 4; ++corner) {
      next[corner] = (*corners)[side(beyond.x, corner % 2) + 2 * side(beyond.y, corner / 2)];
    }
    return painter.pick(next, cell);
  }
  return 0;
}

std::vector<Gid> resized(const Level& level, const Layer& layer, Point size, Point shift) {
  std::vector<TerrainPainter> painters;
  for (const TileSet& set : level.tile_sets) {
    for (const WangSet& wang_set : set.wang_sets) painters.emplace_back(set, wang_set);
  }
  std::vector<Gid> tiles;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Point old{x - shift.x, y - shift.y};
      const Point nearest{std::clamp(old.x, 0, level.width - 1), std::clamp(old.y, 0, level.height - 1)};
      const Gid gid = layer.tiles[level.index_of(nearest)];
      tiles.push_back(old == nearest ? gid : continued(painters, gid, {old.x - nearest.x, old.y - nearest.y}, {x, y}));
    }
  }
  return tiles;
}

}  // namespace

media::Image draw_template(int tile_side) {
  constexpr int columns = 16;
  constexpr int rows = 2;
  media::Image sheet{columns * tile_side, rows * tile_side};
  sheet.pixels.resize(sheet.width * sheet.height);
  for (const TerrainTile& tile : layered_tiles(std::size(template_terrains))) {
    uint32_t* corner = &sheet.pixels[(tile.tile / columns * sheet.width + tile.tile % columns) * tile_side];
    for (int y = 0; y < tile_side; ++y) {
      for (int x = 0; x < tile_side; ++x) {
        corner[y * sheet.width + x] = 0xff000000 | template_pixel(tile.corners, {x, y}, tile_side);
      }
    }
  }
  return sheet;
}

void apply_template(WangSet& set, int first_tile, int tile_count) {
  if (set.terrains.empty()) {
    for (const TemplateTerrain& terrain : template_terrains) set.terrains.push_back({terrain.name, terrain.ground});
  }
  set.corners.clear();
  for (TerrainTile tile : layered_tiles(set.terrains.size())) {
    for (Terrain& terrain : tile.corners) ++terrain;
    if (first_tile + tile.tile < tile_count) set.corners[first_tile + tile.tile] = tile.corners;
  }
}

Level new_level(const fs::path& path, const fs::path& tiles, Point size, int tile_side) {
  Level level;
  check_size(level, size);
  level.path = path;
  level.width = size.x;
  level.height = size.y;
  const TileSet& set = level.tile_sets.emplace_back(first_tile_set(tiles, tile_side));
  level.tile_size = {std::min(set.tile_size.x, max_tile_side), std::min(set.tile_size.y, max_tile_side)};
  add_layer(level, Layer::Kind::tiles);
  add_layer(level, Layer::Kind::objects);
  level.layers[0].name = "ground";
  if (set.wang_sets.empty()) return level;

  const TerrainPainter painter(set, set.wang_sets[0]);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) level.layers[0].tiles[level.index_of({x, y})] = painter.pick({1, 1, 1, 1}, {x, y});
  }
  return level;
}

void add_tile_set(Level& level, Art& art, const fs::path& image, Point tile_size) {
  TileSet set = tile_set_from(image, tile_size);
  if (!level.tile_sets.empty()) {
    const int taken = art.tiles_of(level.tile_sets.back()).next_free();
    if (taken == 0) throw Error("the last tile set has no tiles, so the next free number is not known");
    set.first_gid = level.tile_sets.back().first_gid + taken;
  }
  const Point grid = set.grid(set.image.size);
  if (set.first_gid - 1 + grid.x * grid.y > max_gid) {
    throw Error(fmt::format("the tile sets may have {} tiles in all", max_gid));
  }
  level.tile_sets.push_back(std::move(set));
}

void add_layer(Level& level, Layer::Kind kind) {
  const bool has_tiles = kind == Layer::Kind::tiles;
  check_size(level, {level.width, level.height}, has_tiles ? 1 : 0);
  Layer layer{kind, has_tiles ? "tiles" : "objects"};
  const auto others = std::ranges::count(level.layers, kind, &Layer::kind);
  if (others > 0) layer.name += fmt::format(" {}", others + 1);
  if (has_tiles) layer.tiles.resize(static_cast<size_t>(level.width) * level.height);
  level.layers.push_back(std::move(layer));
}

void resize(Level& level, Point size, Point shift) {
  check_size(level, size);
  for (Layer& layer : level.layers) {
    if (layer.kind == Layer::Kind::tiles) layer.tiles = resized(level, layer, size, shift);
    for (Object& object : layer.objects) object.move_by({shift.x * level.tile_size.x, shift.y * level.tile_size.y});
  }
  level.width = size.x;
  level.height = size.y;
}

void remove_terrain(WangSet& set, Terrain terrain) {
  set.terrains.erase(set.terrains.begin() + (terrain - 1));
  for (auto& [tile, corners] : set.corners) {
    for (Terrain& corner : corners) corner = corner == terrain ? no_terrain : corner - (corner > terrain ? 1 : 0);
  }
  std::erase_if(set.corners, [](const auto& tile) { return tile.second == Corners{}; });
}

}  // namespace kiln8::level
