#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <kiln8/surface.hpp>

namespace kiln8::raster {

/// The numbers from `first` up to, but not including, `end`.
struct Range {
  int64_t first = 0;
  int64_t end = 0;

  constexpr bool empty() const { return first >= end; }
  constexpr int64_t size() const { return end - first; }
  constexpr bool contains(int64_t value) const { return value >= first && value < end; }
  constexpr Range within(Range other) const { return {std::max(first, other.first), std::min(end, other.end)}; }
  constexpr bool overlaps(Range other) const { return !within(other).empty(); }
  constexpr Range moved(int64_t by) const { return {first + by, end + by}; }
};

constexpr Range columns_of(Rect area) { return {area.x, int64_t{area.x} + area.width}; }
constexpr Range rows_of(Rect area) { return {area.y, int64_t{area.y} + area.height}; }

/// The ranges must fit, as they do once they are clipped.
constexpr Rect rect_of(Range columns, Range rows) {
  return {static_cast<int>(columns.first), static_cast<int>(rows.first), static_cast<int>(columns.size()),
          static_cast<int>(rows.size())};
}

/// A coordinate with 16 bits of fraction that moves by the same amount at each step.
struct Ramp {
  static constexpr int64_t one = 0x10000;
  /// Over more steps than this, rounding the step can cost a whole pixel. The console never asks for so many.
  static constexpr int64_t most_plain_steps = one;

  int64_t start = 0;
  int64_t step = one;

  constexpr int64_t at(int64_t index) const { return (start + index * step) >> 16; }
  constexpr Ramp from(int64_t index) const { return {start + index * step, step}; }

  /// For a ramp that is to cover `distance` pixels in `steps`: the same, but exact at step `index`.
  constexpr Ramp exact_at(int64_t index, int64_t distance, int64_t steps) const {
    const double lost_each_step = static_cast<double>(distance * one % steps) / static_cast<double>(steps);
    return {start + static_cast<int64_t>(lost_each_step * static_cast<double>(index)), step};
  }

  /// Those of `steps` at which the coordinate lies in `bounds`.
  constexpr Range steps_within(Range steps, Range bounds) const {
    if (steps.empty() || (bounds.contains(at(steps.first)) && bounds.contains(at(steps.end - 1)))) return steps;
    if (step == 0) return {};
    const int64_t to_low = bounds.first * one - start;
    const int64_t to_high = bounds.end * one - start;
    if (step > 0) return steps.within({steps_to_cover(to_low), steps_to_cover(to_high)});
    return steps.within({steps_to_cover(1 - to_high), steps_to_cover(1 - to_low)});
  }

 private:
  constexpr int64_t steps_to_cover(int64_t distance) const {
    return distance <= 0 ? 0 : (distance - 1) / (step < 0 ? -step : step) + 1;
  }
};

/// The pixels of a line that lie in a clip, from the top down.
struct LinePath {
  LinePath(Point from, Point to, Rect clip) : reversed(from.y > to.y) {
    if (reversed) std::swap(from, to);
    const int64_t across = int64_t{to.x} - from.x;
    const int64_t down = int64_t{to.y} - from.y;
    last = std::max(std::abs(across), down);
    x = {from.x * Ramp::one + Ramp::one / 2, slope(across)};
    y = {from.y * Ramp::one + Ramp::one / 2, slope(down)};
    if (last > Ramp::most_plain_steps) [[unlikely]] {
      const Range near =
          down == last ? y.steps_within({0, last + 1}, rows_of(clip)) : x.steps_within({0, last + 1}, columns_of(clip));
      x = x.exact_at(near.first, across, last);
      y = y.exact_at(near.first, down, last);
    }
    steps = y.steps_within(x.steps_within({0, last + 1}, columns_of(clip)), rows_of(clip));
  }

  /// Calls `visit(x, y)` for each pixel.
  template <class Visit>
  void walk(Visit&& visit) const {
    Ramp column = x.from(steps.first);
    Ramp row = y.from(steps.first);
    for (int64_t left = steps.size(); left > 0; --left, column = column.from(1), row = row.from(1)) {
      visit(static_cast<int>(column.at(0)), static_cast<int>(row.at(0)));
    }
  }

  /// Whether step 0 is `to`.
  bool reversed;
  /// The last step of the whole line.
  int64_t last;
  Ramp x;
  Ramp y;
  Range steps;

 private:
  // Rounding toward zero decides which pixel a long line takes.
  int64_t slope(int64_t distance) const {
    if (std::abs(distance) == last) return distance < 0 ? -Ramp::one : Ramp::one;
    return distance * Ramp::one / last;
  }
};

}  // namespace kiln8::raster
