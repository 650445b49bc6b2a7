#pragma once

#include <cstdint>
#include <functional>
#include <kiln8/sprite.hpp>
#include <kiln8/surface.hpp>
#include <vector>

namespace kiln8 {

/// 8-bit frames of one size.
class Atlas {
 public:
  /// In all frames together.
  static constexpr int max_pixels = max_side * max_side;

  /// Every pixel is `background`. Throws Error unless the three sizes are positive and within the limits.
  Atlas(int width, int height, int count, uint8_t background = 0);
  /// One frame: a copy of the image.
  explicit Atlas(ConstView image);

  int width() const { return width_; }
  int height() const { return height_; }
  int count() const { return count_; }

  /// The index wraps around, so a running count animates.
  View frame(int index);
  ConstView frame(int index) const;

  /// The frames side by side, `columns` to a row. Throws Error if that is past the size limit.
  Surface sheet(int columns) const;
  /// The frames compiled for drawing. Throws Error as a Sprite's constructor does.
  Sprite compile(const SpriteOptions& options = {}) const;

  friend bool operator==(const Atlas&, const Atlas&) = default;

 private:
  template <class Byte>
  BasicView<Byte> frame_in(Byte* pixels, int index) const;

  int width_;
  int height_;
  detail::Length count_;
  std::vector<uint8_t> pixels_;
};

/// Calls `draw` once for each frame, which is all 0 at first. A second stage is a `draw` that reads an earlier atlas.
Atlas prerender(int width, int height, int count, const std::function<void(View frame, int index)>& draw);

/// The cells of a sheet, row by row. Throws Error unless they cover it exactly.
Atlas cut_sheet(ConstView sheet, int cell_width, int cell_height);

/// Where a half's mirror image goes.
enum class Mirror : uint8_t { right, below };

/// Whole frames from left or top halves.
Atlas mirror_halves(const Atlas& halves, Mirror side);

}  // namespace kiln8
