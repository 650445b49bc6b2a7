#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <kiln8/length.hpp>
#include <span>
#include <vector>

namespace kiln8 {

/// The longest side of any surface or image.
constexpr int max_side = 16384;

struct Point {
  int x = 0;
  int y = 0;
  friend constexpr bool operator==(Point, Point) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr bool empty() const { return width <= 0 || height <= 0; }
  friend constexpr bool operator==(Rect, Rect) = default;
};

/// The pixels that lie in both. No coordinate overflows.
constexpr Rect intersect(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const int64_t width = std::min(int64_t{a.x} + a.width, int64_t{b.x} + b.width) - x;
  const int64_t height = std::min(int64_t{a.y} + a.height, int64_t{b.y} + b.height) - y;
  return width > 0 && height > 0 ? Rect{x, y, static_cast<int>(width), static_cast<int>(height)} : Rect{};
}

/// Bits a pixel. At 4 bits the left pixel of a pair is the low half of its byte, as in PICO-8's memory.
enum class Depth : uint8_t { bits4 = 4, bits8 = 8 };

/// Indexed pixels that something else owns: a Surface, or your own buffer.
template <class Byte>
struct BasicView {
  Byte* pixels = nullptr;
  int width = 0;
  int height = 0;
  /// Bytes from one row to the next.
  std::ptrdiff_t pitch = 0;
  Depth depth = Depth::bits8;

  constexpr Rect bounds() const { return {0, 0, width, height}; }
  constexpr bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  constexpr Byte* row(int y) const { return pixels + y * pitch; }

  /// 0 outside the view.
  constexpr uint8_t get(int x, int y) const {
    if (!contains(x, y)) return 0;
    return depth == Depth::bits8 ? row(y)[x] : (row(y)[x / 2] >> (x % 2 * 4)) & 15;
  }

  /// Does nothing outside the view.
  constexpr void set(int x, int y, uint8_t colour) const {
    if (!contains(x, y)) return;
    if (depth == Depth::bits8) {
      row(y)[x] = colour;
    } else {
      const int shift = x % 2 * 4;
      row(y)[x / 2] = (row(y)[x / 2] & (0xf0 >> shift)) | ((colour & 15) << shift);
    }
  }

  constexpr operator BasicView<const uint8_t>() const { return {pixels, width, height, pitch, depth}; }
};

using View = BasicView<uint8_t>;
using ConstView = BasicView<const uint8_t>;

/// 32-bit pixels that you own.
struct View32 {
  uint32_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  /// Bytes from one row to the next.
  std::ptrdiff_t pitch = 0;

  constexpr Rect bounds() const { return {0, 0, width, height}; }
  uint32_t* row(int y) const { return reinterpret_cast<uint32_t*>(reinterpret_cast<uint8_t*>(pixels) + y * pitch); }
};

/// The 32-bit pixel of each colour number. kiln8's own palettes are 0xAARRGGBB; drawing copies any layout unchanged.
using Palette = std::array<uint32_t, 256>;

/// Indexed pixels with an owner, all 0 at first. One that was moved from has none.
class Surface {
 public:
  Surface() = default;
  /// Throws Error, before allocating, if a side is negative or over `max_side`, or the depth is not 4 or 8.
  Surface(int width, int height, Depth depth = Depth::bits8);

  int width() const { return width_; }
  int height() const { return height_; }
  Depth depth() const { return depth_; }
  Rect bounds() const { return {0, 0, width_, height_}; }

  View view() { return {bytes_.data(), width_, height_, pitch_, depth_}; }
  ConstView view() const { return {bytes_.data(), width_, height_, pitch_, depth_}; }
  operator View() & { return view(); }
  operator ConstView() const { return view(); }

  uint8_t get(int x, int y) const { return view().get(x, y); }
  void set(int x, int y, uint8_t colour) { view().set(x, y, colour); }

  friend bool operator==(const Surface&, const Surface&) = default;

 private:
  detail::Length width_;
  detail::Length height_;
  detail::Length pitch_;
  Depth depth_ = Depth::bits8;
  std::vector<uint8_t> bytes_;
};

}  // namespace kiln8
