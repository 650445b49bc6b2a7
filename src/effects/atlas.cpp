#include <kiln8/atlas.hpp>
#include <kiln8/plasma.hpp>

#include "effects/numbers.hpp"

namespace kiln8 {

using effects::checked;

Atlas::Atlas(int width, int height, int count, uint8_t background)
    : width_(checked("a frame's width", width, 1, max_side)),
      height_(checked("a frame's height", height, 1, max_side)),
      count_(checked("the number of frames of this size", count, 1, max_pixels / (width * height))),
      pixels_(static_cast<size_t>(width) * height * count, background) {}

Atlas::Atlas(ConstView image) : Atlas(cut_sheet(image, image.width, image.height)) {}

template <class Byte>
BasicView<Byte> Atlas::frame_in(Byte* pixels, int index) const {
  if (count_ == 0) return {};
  return {pixels + static_cast<size_t>(effects::wrap(index, count())) * width_ * height_, width_, height_, width_};
}

View Atlas::frame(int index) { return frame_in(pixels_.data(), index); }
ConstView Atlas::frame(int index) const { return frame_in(pixels_.data(), index); }

Surface Atlas::sheet(int columns) const {
  checked("the number of columns", columns, 1, max_side / width_);
  const int rows = checked("the number of rows", (count_ + columns - 1) / columns, 1, max_side / height_);
  Surface sheet(columns * width_, rows * height_);
  for (int index = 0; index < count_; ++index) {
    Canvas(sheet).blit(frame(index), {index % columns * width_, index / columns * height_});
  }
  return sheet;
}

Sprite Atlas::compile(const SpriteOptions& options) const {
  checked("the number of a sprite's frames", count_, 1, Sprite::max_frames);
  std::vector<ConstView> frames(count_);
  for (int index = 0; index < count_; ++index) frames[index] = frame(index);
  return Sprite(frames, options);
}

Atlas prerender(int width, int height, int count, const std::function<void(View frame, int index)>& draw) {
  Atlas atlas(width, height, count);
  for (int index = 0; index < count; ++index) draw(atlas.frame(index), index);
  return atlas;
}

Atlas cut_sheet(ConstView sheet, int cell_width, int cell_height) {
  checked("the sheet's width", sheet.width, 1, max_side);
  checked("the sheet's height", sheet.height, 1, max_side);
  if (cell_width <= 0 || cell_height <= 0 || sheet.width % cell_width != 0 || sheet.height % cell_height != 0) {
    throw Error("a sheet of " + std::to_string(sheet.width) + "x" + std::to_string(sheet.height) +
                " cannot be cut into cells of " + std::to_string(cell_width) + "x" + std::to_string(cell_height));
  }
  const int columns = sheet.width / cell_width;
  return prerender(cell_width, cell_height, columns * (sheet.height / cell_height), [&](View cell, int index) {
    Canvas(cell).blit(sheet, {-(index % columns) * cell_width, -(index / columns) * cell_height});
  });
}

Atlas mirror_halves(const Atlas& halves, Mirror side) {
  const int width = halves.width() * (side == Mirror::right ? 2 : 1);
  const int height = halves.height() * (side == Mirror::below ? 2 : 1);
  return prerender(width, height, halves.count(), [&](View whole, int index) {
    const ConstView half = halves.frame(index);
    fill_pixels(whole, [&](int x, int y) {
      return half.get(x < half.width ? x : width - 1 - x, y < half.height ? y : height - 1 - y);
    });
  });
}

}  // namespace kiln8
