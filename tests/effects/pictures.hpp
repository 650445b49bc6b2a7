#pragma once

#include <kiln8/plasma.hpp>
#include <kiln8/surface.hpp>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include "base/random.hpp"

namespace kiln8 {

using Picture = std::vector<std::string>;

constexpr int huge = std::numeric_limits<int>::max();
constexpr int tiny = std::numeric_limits<int>::min();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A dot is 0, and a digit is its value.
inline Surface from_text(const Picture& rows) {
  Surface image(static_cast<int>(rows.front().size()), static_cast<int>(rows.size()));
  fill_pixels(image, [&](int x, int y) { return rows[y][x] == '.' ? 0 : rows[y][x] - '0'; });
  return image;
}

inline Picture as_text(ConstView image) {
  Picture rows(image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      rows[y] += static_cast<char>(image.get(x, y) == 0 ? '.' : '0' + image.get(x, y));
  }
  return rows;
}

inline int count_of(ConstView image, int colour) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) count += image.get(x, y) == colour ? 1 : 0;
  }
  return count;
}

/// Leaves each object moved from.
template <class... Objects>
void move_away(Objects&... objects) {
  const std::tuple<Objects...> taken(std::move(objects)...);
}

/// A seeded source of test cases.
class Dice {
 public:
  explicit Dice(uint32_t seed) : random_(Random::seeded(seed)) {}

  /// Both ends included.
  int roll(int low, int high) { return low + static_cast<int>((random_.next() >> 8) % (high - low + 1)); }
  Point point(int low, int high) { return {roll(low, high), roll(low, high)}; }

  Surface noise(int width, int height, Depth depth = Depth::bits8) {
    Surface image(width, height, depth);
    fill_pixels(image, [&](int, int) { return roll(0, 255); });
    return image;
  }

 private:
  Random random_;
};

}  // namespace kiln8
