#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <kiln8/surface.hpp>

namespace kiln8 {

/// 16-bit pixels that you own.
struct View16 {
  uint16_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  /// Bytes from one row to the next.
  std::ptrdiff_t pitch = 0;

  uint16_t* row(int y) const { return reinterpret_cast<uint16_t*>(reinterpret_cast<uint8_t*>(pixels) + y * pitch); }
};

constexpr uint16_t to_rgb565(uint32_t argb) {
  return static_cast<uint16_t>((argb >> 8 & 0xf800) | (argb >> 5 & 0x07e0) | (argb >> 3 & 0x001f));
}

/// Writes the palette's entry for each pixel that lies in both views. Throws Error if they share memory.
void convert(ConstView image, const Palette& palette, View32 target);

/// The same into RGB565, from a palette of 0xAARRGGBB.
void convert(ConstView image, const Palette& palette, View16 target);

}  // namespace kiln8
