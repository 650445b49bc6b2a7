#pragma once

#include <kiln8/canvas.hpp>
#include <kiln8/sprite.hpp>
#include <kiln8/surface.hpp>
#include <vector>

namespace kiln8 {

/// Several sheets under one run of sprite numbers: the first cell of a sheet follows the last of the one before.
class SheetBanks {
 public:
  SheetBanks(int cell_width, int cell_height, const SpriteOptions& options = {});

  /// Copies and compiles a sheet, and returns the number of its first sprite.
  /// Throws Error unless the cells cover the sheet exactly, or past `Sprite::max_frames` sprites in all.
  int add(ConstView sheet);

  int bank_count() const { return static_cast<int>(sheets_.size()); }
  int sprite_count() const { return static_cast<int>(cells_.size()); }

  /// A number with no sprite draws nothing. The style's frame is added to the number.
  void draw(const View& target, int number, Point at, const SpriteStyle& style = {}) const;
  void draw(const Canvas& canvas, int number, Point at, const SpriteStyle& style = {}) const;
  void draw(const View32& target, const Palette& palette, int number, Point at, const SpriteStyle& style = {}) const;

  /// A whole sheet, to draw any part of with Canvas::blit or Canvas::scale. Throws Error if there is no such bank.
  ConstView sheet(int bank) const;

 private:
  const Sprite& cell(int number, int frame) const;

  int cell_width_;
  int cell_height_;
  SpriteOptions options_;
  std::vector<Surface> sheets_;
  std::vector<Sprite> cells_;
  Sprite nothing_;
};

}  // namespace kiln8
