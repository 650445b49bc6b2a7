#include <kiln8/angle.hpp>
#include <kiln8/plasma.hpp>
#include <kiln8/rotation.hpp>

#include "effects/numbers.hpp"

namespace kiln8 {
namespace {

using effects::checked;
using effects::floor_to_int;

constexpr int smoothing_passes = 3;

struct Turn {
  Turn(int step, int steps)
      : cos(cosine(static_cast<double>(step) / steps)), sin(sine(static_cast<double>(step) / steps)) {}

  bool is_right_angle() const { return cos == 0 || sin == 0; }

  double cos;
  double sin;
};

/// An image with no edges, enlarged `scale` times.
struct Source {
  ConstView image;
  uint8_t key;
  int scale = 1;

  uint8_t get(int x, int y) const { return image.contains(x, y) ? image.get(x, y) : key; }
  uint8_t sample(double x, double y) const {
    return get(static_cast<int>(floor_to_int(x * scale)), static_cast<int>(floor_to_int(y * scale)));
  }
};

/// Scale2x: a quarter of a pixel takes the colour of the two neighbours that it touches, where they form a stair.
Surface doubled(const Source& source) {
  Surface result(source.image.width * 2, source.image.height * 2);
  fill_pixels(result, [&](int fine_x, int fine_y) {
    const int x = fine_x / 2;
    const int y = fine_y / 2;
    const int dx = fine_x % 2 * 2 - 1;
    const int dy = fine_y % 2 * 2 - 1;
    const uint8_t beside = source.get(x + dx, y);
    const bool stair =
        beside == source.get(x, y + dy) && beside != source.get(x - dx, y) && beside != source.get(x, y - dy);
    return stair ? beside : source.get(x, y);
  });
  return result;
}

Surface enlarged(const Source& source) {
  Surface result = doubled(source);
  for (int pass = 1; pass < smoothing_passes; ++pass) result = doubled({result, source.key});
  return result;
}

double snapped_to_half(double coordinate) {
  if (!(std::abs(coordinate) <= max_side)) {
    throw Error("the pivot must be within " + std::to_string(max_side) + " pixels of the image's corner");
  }
  return static_cast<double>(floor_to_int(coordinate * 2 + 0.5)) / 2;
}

/// The side of a cell that is centred on the pivot, whose pixels line up with the image's, and that takes in every
/// pixel whose middle is less than `reach` away.
int cell_side(double pivot, double reach) {
  const bool inside_pixel = floor_to_int(pivot * 2) % 2 != 0;
  return static_cast<int>(inside_pixel ? 2 * floor_to_int(reach) + 1
                                       : 2 * std::max<int64_t>(1, floor_to_int(reach + 0.5)));
}

/// Turning keeps a convex hull, and the ends of the rows' opaque runs are enough to find it.
std::vector<Pivot> outline(const Atlas& poses, Pivot pivot, uint8_t key) {
  std::vector<Pivot> points;
  for (int y = 0; y < poses.height(); ++y) {
    int left = poses.width();
    int right = 0;
    for (int pose = 0; pose < poses.count(); ++pose) {
      const uint8_t* row = poses.frame(pose).row(y);
      for (int x = 0; x < poses.width(); ++x) {
        if (row[x] == key) continue;
        left = std::min(left, x);
        right = std::max(right, x + 1);
      }
    }
    if (left >= right) continue;
    for (const int x : {left, right}) {
      for (const int edge : {y, y + 1}) points.push_back({x - pivot.x, edge - pivot.y});
    }
  }
  return points;
}

Atlas empty_cells(const Atlas& poses, const TurnTable& table, Pivot pivot, uint8_t key) {
  const std::vector<Pivot> points = outline(poses, pivot, key);
  const int count = table.poses() * table.stored_steps();
  Pivot reach;
  Point cell;
  for (int step = 0; step < table.stored_steps(); ++step) {
    const Turn turn(step, table.steps());
    for (const Pivot point : points) {
      reach.x = std::max(reach.x, std::abs(point.x * turn.cos - point.y * turn.sin));
      reach.y = std::max(reach.y, std::abs(point.x * turn.sin + point.y * turn.cos));
    }
    cell = {cell_side(pivot.x, reach.x), cell_side(pivot.y, reach.y)};
    // At every step, since measuring a million angles of a tall image would take minutes.
    if (int64_t{cell.x} * cell.y * count > Atlas::max_pixels) {
      throw Error("the " + std::to_string(count) + " turned frames would hold over " +
                  std::to_string(Atlas::max_pixels) + " pixels");
    }
  }
  return {cell.x, cell.y, count, key};
}

void draw_turned(View cell, const Source& source, Pivot pivot, Turn turn) {
  fill_pixels(cell, [&](int column, int row) {
    const double x = column + 0.5 - cell.width / 2.0;
    const double y = row + 0.5 - cell.height / 2.0;
    return source.sample(pivot.x + (x * turn.cos + y * turn.sin), pivot.y + (y * turn.cos - x * turn.sin));
  });
}

}  // namespace

Rotations prerotate(const Atlas& poses, const RotationOptions& options) {
  const bool smooths = options.sampling == Sampling::pixel_art;
  if (smooths) {
    checked("the longest side for pixel-art rotation", std::max(poses.width(), poses.height()), 1,
            max_side >> smoothing_passes);
  }
  TurnTable table(poses.count(), options.steps, options.symmetry);
  const Pivot wanted = options.pivot.value_or(Pivot{poses.width() / 2.0, poses.height() / 2.0});
  const Pivot pivot{snapped_to_half(wanted.x), snapped_to_half(wanted.y)};
  Atlas frames = empty_cells(poses, table, pivot, options.key);

  for (int pose = 0; pose < poses.count(); ++pose) {
    const Source plain{poses.frame(pose), options.key};
    const Surface large = smooths ? enlarged(plain) : Surface();
    const Source smooth{large, options.key, 1 << smoothing_passes};
    for (int step = 0; step < table.stored_steps(); ++step) {
      const Turn turn(step, table.steps());
      draw_turned(frames.frame(pose * table.stored_steps() + step), smooths && !turn.is_right_angle() ? smooth : plain,
                  pivot, turn);
    }
  }
  return {std::move(frames), std::move(table), options.key};
}

Rotations prerotate(ConstView image, const RotationOptions& options) { return prerotate(Atlas(image), options); }

}  // namespace kiln8
