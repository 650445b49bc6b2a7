#pragma once

// The loops that write pixels, each with a version for every vector target. Their callers have done all clipping.

#include <cstdint>
#include <kiln8/canvas.hpp>

#include "raster/pixels.hpp"
#include "raster/ramp.hpp"

namespace kiln8::raster {

/// A box whose rows lack some pixels at each end. A row's depth is its distance from the nearer of the top and bottom.
struct RoundBox {
  /// The inset at depth -1, which gives an outline its top and bottom.
  static constexpr int32_t no_row = INT32_MAX;

  int64_t depth_of(int64_t y) const { return std::min(y - rows.first, rows.end - 1 - y); }
  /// The inset before this one is that of the next row out.
  const int32_t* inset_at(int64_t depth) const { return insets + (std::min(depth, deepest) - shallowest); }

  Range columns;
  Range rows;
  /// One for each depth from `shallowest` to `deepest`, which serves all further in.
  const int32_t* insets = nullptr;
  int64_t shallowest = -1;
  int64_t deepest = 0;
};

/// `area` is not empty.
void paint_rect(const View& target, Rect area, Ink ink);
/// Paints what lies in `area`, which is not empty and has only rows of the box.
void paint_round(const View& target, const Rect& area, const RoundBox& box, Fill fill, Ink ink);

inline constexpr Remap unchanged_colours;

/// What becomes of an image's pixels. The tables are borrowed, so that a caller's own need no copying.
struct Shading {
  /// What each colour is drawn as.
  const uint8_t* colours = unchanged_colours.data();
  /// For a 4-bit image: a colour is transparent if any of the high four bits of its entry is set.
  const uint8_t* hidden = nullptr;
  /// For an 8-bit image: the transparent colour.
  int key = no_key;
  /// A pattern of pixels to leave alone.
  uint16_t gaps = 0;
  uint8_t planes = 0xff;

  template <class ImageFormat>
  bool hides(uint8_t colour) const {
    return ImageFormat::bits == 4 ? hidden[colour] > 15 : colour == key;
  }
};

/// Fills `area`, which is not empty. Its pixel (i, j) comes from the image's (x.at(i), y.at(j)).
struct Transfer {
  const View& target;
  const ConstView& image;
  const Shading& shading;
  Rect area;
  Ramp x;
  Ramp y;
  /// If not null, a row of the image with all bits set in the columns that may be drawn. Only when `x.step` is one,
  /// and there must be 64 readable bytes to each side of it.
  const uint8_t* coverage = nullptr;
};

/// The result may depend on the vector's size if one pixel is read after another column has drawn on it.
void transfer(const Transfer& job);

}  // namespace kiln8::raster
