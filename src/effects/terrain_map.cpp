#include <bit>
#include <kiln8/terrain.hpp>

#include "effects/numbers.hpp"

// Mending works outward from the painted corners. Terrains are ranked by how many borders lie between them and the
// painted one, and a corner only ever moves to a lower rank. So the paint stays, and mending ends.

namespace kiln8 {
namespace {

using effects::checked;

constexpr int terrain_count = 256;
constexpr std::array<Point, 4> corner_offsets{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

class Ranking {
 public:
  Ranking(const TerrainSet& set, Terrain painted) {
    borders_.fill(unreachable);
    borders_[painted] = 0;
    while (reach_past(set, farthest_)) ++farthest_;
  }

  /// The most borders between the painted terrain and any other.
  int farthest() const { return farthest_; }

  /// The corners of the tile that `corners` becomes with the least harm, if any.
  std::optional<Corners> mildest_mend(const TerrainSet& set, Corners corners) const {
    std::optional<Corners> best;
    Mildness best_mildness{};
    for (const TerrainTile& tile : set.tiles()) {
      const std::optional<Mildness> candidate = mildness(corners, tile.corners);
      if (!candidate || (best && *candidate <= best_mildness)) continue;
      best = tile.corners;
      best_mildness = *candidate;
    }
    return best;
  }

 private:
  static constexpr int unreachable = terrain_count;
  static constexpr int unchanged = (unreachable + 1) * terrain_count;

  /// The ranks that corners move to, lowest first. Comparing these spreads the painted terrain only as a last resort;
  /// otherwise it would creep along a border between two others.
  using Mildness = std::array<int, 4>;

  int rank(Terrain terrain) const { return borders_[terrain] * terrain_count + terrain; }

  bool reach_past(const TerrainSet& set, int borders) {
    bool found = false;
    for (const TerrainTile& tile : set.tiles()) {
      if (std::ranges::none_of(tile.corners, [&](Terrain terrain) { return borders_[terrain] == borders; })) continue;
      for (const Terrain terrain : tile.corners) {
        if (borders_[terrain] != unreachable) continue;
        borders_[terrain] = borders + 1;
        found = true;
      }
    }
    return found;
  }

  std::optional<Mildness> mildness(Corners from, Corners to) const {
    Mildness ranks{};
    for (size_t corner = 0; corner < from.size(); ++corner) {
      const bool stays = from[corner] == to[corner];
      if (!stays && (borders_[from[corner]] == unreachable || rank(to[corner]) > rank(from[corner]))) return {};
      ranks[corner] = stays ? unchanged : rank(to[corner]);
    }
    std::ranges::sort(ranks);
    return ranks;
  }

  std::array<int, terrain_count> borders_{};
  int farthest_ = 0;
};

/// Finding a mend tries every tile, and a long shore needs the same few again and again.
class RecentMends {
 public:
  /// `plain` are corners that are never asked for.
  explicit RecentMends(Corners plain) { entries_.fill({plain, plain}); }

  template <class Find>
  Corners mend_of(Corners found, Find find) {
    Entry& entry = entries_[effects::scatter(std::bit_cast<uint32_t>(found), {}) % entries_.size()];
    if (entry.found != found) entry = {found, find()};
    return entry.mended;
  }

 private:
  struct Entry {
    Corners found;
    Corners mended;
  };

  std::array<Entry, 256> entries_;
};

}  // namespace

TerrainMap::TerrainMap(TerrainSet set, int width, int height, Terrain terrain)
    : set_(std::move(set)),
      width_(checked("the map's width", width, 1, max_map_side)),
      height_(checked("the map's height", height, 1, max_map_side)),
      terrains_(static_cast<size_t>(width + 1) * (height + 1), terrain) {
  changes_.reserve(terrains_.size());
}

bool TerrainMap::has(Point corner) const {
  return !terrains_.empty() && corner.x >= 0 && corner.y >= 0 && corner.x <= width_ && corner.y <= height_;
}

Terrain TerrainMap::terrain(Point corner) const {
  if (terrains_.empty()) return 0;
  return terrains_[std::clamp(corner.y, 0, height_) * (width_ + 1) + std::clamp(corner.x, 0, width_)];
}

Corners TerrainMap::corners(Point cell) const {
  const auto [x, y] = effects::tamed(cell);
  return {terrain({x, y}), terrain({x + 1, y}), terrain({x, y + 1}), terrain({x + 1, y + 1})};
}

void TerrainMap::set(Point corner, Terrain terrain) {
  if (has(corner)) terrains_[corner.y * (width_ + 1) + corner.x] = terrain;
}

void TerrainMap::change(Point corner, Terrain terrain) {
  const Terrain before = this->terrain(corner);
  if (!has(corner) || before == terrain) return;
  changes_.push_back({corner, before, terrain});
  set(corner, terrain);
}

std::span<const CornerChange> TerrainMap::paint(Rect corners, Terrain terrain) {
  changes_.clear();
  const Rect area = intersect(corners, {0, 0, width_ + 1, height_ + 1});
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) change({x, y}, terrain);
  }
  return mend_around_changes(terrain);
}

std::span<const CornerChange> TerrainMap::paint(std::span<const Point> corners, Terrain terrain) {
  changes_.clear();
  for (const Point corner : corners) change(corner, terrain);
  return mend_around_changes(terrain);
}

std::span<const CornerChange> TerrainMap::fill(Point start, Terrain terrain) {
  changes_.clear();
  const Terrain replaced = this->terrain(start);
  change(start, terrain);
  // The list of changes is also the queue, and grows while it is read.
  for (size_t next = 0; next < changes_.size();) {
    const auto [x, y] = changes_[next++].corner;
    for (const Point beside : {Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (this->terrain(beside) == replaced) change(beside, terrain);
    }
  }
  return mend_around_changes(terrain);
}

std::span<const CornerChange> TerrainMap::mend_around_changes(Terrain painted) {
  const Ranking ranking(set_, painted);
  const Corners plain{painted, painted, painted, painted};
  RecentMends recent(plain);
  const auto mend = [&](Point cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= width_ || cell.y >= height_) return;
    const Corners found = corners(cell);
    if (found == plain || !set_.matching(found).empty()) return;
    const Corners mended = recent.mend_of(found, [&] { return ranking.mildest_mend(set_, found).value_or(found); });
    for (size_t corner = 0; corner < mended.size(); ++corner) {
      change({cell.x + corner_offsets[corner].x, cell.y + corner_offsets[corner].y}, mended[corner]);
    }
  };

  // With tiles missing from the set, each mend may call for another, and one stroke would flood the map.
  const int max_waves = 4 * (ranking.farthest() + 1);
  size_t next = 0;
  for (int wave = 0; wave < max_waves; ++wave) {
    for (const size_t wave_end = changes_.size(); next < wave_end; ++next) {
      const Point corner = changes_[next].corner;
      for (const Point offset : corner_offsets) mend({corner.x - offset.x, corner.y - offset.y});
    }
  }
  return changes_;
}

}  // namespace kiln8
