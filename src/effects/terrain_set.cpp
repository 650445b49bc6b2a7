#include <kiln8/terrain.hpp>

#include "effects/numbers.hpp"

namespace kiln8 {
namespace {

/// The corners that hold the later terrain, as bits in the order of `Corners`.
constexpr std::array<int, 12> border_shapes{0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b0101,
                                            0b1010, 0b1100, 0b1110, 0b1101, 0b1011, 0b0111};

uint32_t sort_key(Corners corners) {
  return uint32_t{corners[0]} << 24 | uint32_t{corners[1]} << 16 | uint32_t{corners[2]} << 8 | corners[3];
}

uint32_t tile_key(const TerrainTile& tile) { return sort_key(tile.corners); }

int shared_corners(Corners a, Corners b) {
  int count = 0;
  for (size_t corner = 0; corner < a.size(); ++corner) count += a[corner] == b[corner] ? 1 : 0;
  return count;
}

}  // namespace

std::vector<TerrainTile> layered_tiles(int terrains) {
  effects::checked("the number of terrains", terrains, 1, 256);
  std::vector<TerrainTile> tiles;
  const auto add = [&](int terrain, int shape) {
    Corners corners{};
    for (size_t corner = 0; corner < corners.size(); ++corner) corners[corner] = terrain + (shape >> corner & 1);
    tiles.push_back({static_cast<int>(tiles.size()), corners});
  };
  for (int terrain = 0; terrain < terrains; ++terrain) add(terrain, 0);
  for (int terrain = 0; terrain + 1 < terrains; ++terrain) {
    for (const int shape : border_shapes) add(terrain, shape);
  }
  return tiles;
}

TerrainSet::TerrainSet(std::vector<TerrainTile> tiles) : tiles_(std::move(tiles)) {
  if (tiles_.empty()) throw Error("a terrain set needs at least one tile");
  std::ranges::stable_sort(tiles_, {}, tile_key);
}

std::span<const TerrainTile> TerrainSet::matching(Corners corners) const {
  const uint32_t key = sort_key(corners);
  const auto first = std::ranges::lower_bound(tiles_, key, {}, [](const TerrainTile& tile) { return tile_key(tile); });
  return {first, std::find_if(first, tiles_.end(), [&](const TerrainTile& tile) { return tile_key(tile) != key; })};
}

std::optional<Corners> TerrainSet::corners_of(int tile) const {
  const auto found = std::ranges::find(tiles_, tile, &TerrainTile::tile);
  return found == tiles_.end() ? std::nullopt : std::optional(found->corners);
}

int TerrainSet::pick(Corners corners, Point cell) const {
  std::span<const TerrainTile> choices = matching(corners);
  if (choices.empty()) {
    if (tiles_.empty()) throw Error("the terrain set has no tiles, since it was moved from");
    const auto likeness = [&](const TerrainTile& tile) { return shared_corners(tile.corners, corners); };
    choices = matching(std::ranges::max_element(tiles_, {}, likeness)->corners);
  }
  if (choices.size() == 1) return choices.front().tile;

  uint64_t total = 0;
  for (const TerrainTile& choice : choices) total += choice.weight;
  uint64_t roll = effects::scatter(0, cell) % std::max<uint64_t>(total, 1);
  for (const TerrainTile& choice : choices) {
    if (roll < choice.weight) return choice.tile;
    roll -= choice.weight;
  }
  return choices.front().tile;
}

}  // namespace kiln8
