#pragma once

#include <array>
#include <cstdint>
#include <kiln8/surface.hpp>

namespace kiln8 {

/// What a shape is painted with. A colour number converts to a solid ink.
struct alignas(8) Ink {
  constexpr Ink(int solid = 0) : colour(static_cast<uint8_t>(solid)) {}

  /// `second` where the pattern has a bit set, and `first` elsewhere.
  static constexpr Ink dither(uint16_t pattern, int first, int second) {
    Ink ink = first;
    ink.second = static_cast<uint8_t>(second);
    ink.pattern = pattern;
    return ink;
  }

  /// Leaves the target alone where the pattern has a bit set.
  static constexpr Ink stipple(uint16_t pattern, int colour) {
    Ink ink = dither(pattern, colour, 0);
    ink.gaps = true;
    return ink;
  }

  uint8_t colour = 0;
  uint8_t second = 0;
  /// 4x4 pixels in reading order from the highest bit, tiled from the target's corner.
  uint16_t pattern = 0;
  bool gaps = false;
  /// The bits of each pixel that may change.
  uint8_t planes = 0xff;
};

/// Which pixels of a shape are painted. `outside` is all that `inside` is not.
enum class Fill : uint8_t { outline, inside, outside };

/// Mirrors an image in place: `x` swaps left and right.
enum class Flip : uint8_t { none = 0, x = 1, y = 2, both = 3 };

constexpr bool flips_x(Flip flip) { return flip == Flip::x || flip == Flip::both; }
constexpr bool flips_y(Flip flip) { return flip == Flip::y || flip == Flip::both; }
constexpr Flip make_flip(bool x, bool y) { return static_cast<Flip>((x ? 1 : 0) | (y ? 2 : 0)); }

/// The colour that each colour of an image is drawn as: at first, itself.
struct Remap : std::array<uint8_t, 256> {
  constexpr Remap() : array{} {
    for (size_t colour = 0; colour < size(); ++colour) (*this)[colour] = static_cast<uint8_t>(colour);
  }
};

/// As a key, makes every colour opaque.
constexpr int no_key = -1;

/// How an image is drawn, as in `{.key = 3, .flip = Flip::x}`.
struct Style {
  /// The image's transparent colour, before remapping.
  int key = 0;
  Flip flip = Flip::none;
  const Remap* remap = nullptr;
  /// A pattern, as in Ink, of pixels to leave alone.
  uint16_t gaps = 0;
};

/// A grid of square tiles. Each cell is the number of a tile of the sheet, in reading order.
struct TileMap {
  /// 8 bits a cell.
  ConstView cells;
  ConstView sheet;
  int tile_size = 8;
  /// Whether cells that hold 0 are drawn.
  bool draws_zero = false;
};

/// Where a textured line starts in its map, and how far it moves there with each pixel. All in 1/65536 of a pixel.
struct TextureWalk {
  int32_t x = 0;
  int32_t y = 0;
  int32_t step_x = 0x10000;
  int32_t step_y = 0;
};

/// Draws into a view. It owns nothing and is cheap to copy. Any coordinate is safe: only pixels inside the clip change.
/// Images and targets may differ in depth; a 4-bit target keeps the low four bits of a colour.
class Canvas {
 public:
  constexpr explicit Canvas(View target) : target_(target), clip_(intersect(target.bounds(), target.bounds())) {}

  constexpr const View& target() const { return target_; }
  /// Always inside the target.
  constexpr const Rect& clip() const { return clip_; }
  /// A canvas that draws only where this one's clip and `area` overlap.
  [[nodiscard]] constexpr Canvas clipped(Rect area) const { return {target_, intersect(clip_, area)}; }

  /// Paints the whole clip.
  void clear(Ink ink = 0) const;
  void pixel(Point at, Ink ink) const;
  /// Both ends are drawn, and their order makes no difference.
  void line(Point from, Point to, Ink ink) const;
  void rect(Rect area, Ink ink, Fill fill = Fill::inside) const;
  /// Radius 0 is one pixel; a negative radius has no inside.
  void circle(Point centre, int radius, Ink ink, Fill fill = Fill::inside) const;
  void oval(Rect area, Ink ink, Fill fill = Fill::inside) const;
  void rounded_rect(Rect area, int radius, Ink ink, Fill fill = Fill::inside) const;

  /// Draws `part` of an image with its top left corner `at`. What lies outside the image is transparent.
  /// Here and in `scale` the image may share memory with the target. What shows of it is then copied first.
  void blit(ConstView image, Rect part, Point at, const Style& style = {}) const;
  void blit(ConstView image, Point at, const Style& style = {}) const { blit(image, image.bounds(), at, style); }

  /// Stretches `part` of an image over `area`, taking the nearest pixel.
  void scale(ConstView image, Rect part, Rect area, const Style& style = {}) const;
  void scale(ConstView image, Rect area, const Style& style = {}) const { scale(image, image.bounds(), area, style); }

  /// Draws the cells in `part` with their top left corner `at`. Tiles are never flipped.
  void tiles(const TileMap& map, Rect part, Point at, const Style& style = {}) const;
  /// A line that takes its pixels from a walk over the map.
  void textured_line(Point from, Point to, const TileMap& map, TextureWalk walk, const Style& style = {}) const;

 private:
  constexpr Canvas(View target, Rect clip) : target_(target), clip_(clip) {}

  View target_;
  Rect clip_;
};

}  // namespace kiln8
