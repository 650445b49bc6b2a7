// FSP1, the file of the Acorn Archimedes sprite plotter FastSpr.
#include <map>
#include <string>

#include "raster/sprite/compiled.hpp"
#include "raster/sprite/formats.hpp"

namespace kiln8::sprite {
namespace {

constexpr size_t slot_count_offset = 12;
/// Each pixel is stored with its offset on a screen of this width.
constexpr int screen_pitch = 320;

/// The machine's fixed colours: two bits of each channel, and two of tint that all three share.
Palette archimedes_palette() {
  Palette palette;
  for (uint32_t colour = 0; colour < palette.size(); ++colour) {
    const auto channel = [colour](int high_bit, int low_bit) {
      return ((colour >> high_bit & 1) * 8 + (colour >> low_bit & 1) * 4 + (colour & 3)) * 17;
    };
    palette[colour] = 0xff000000 | channel(4, 2) << 16 | channel(6, 5) << 8 | channel(7, 3);
  }
  return palette;
}

ByteReader reader_at(ByteView bytes, size_t offset) {
  ByteReader reader(bytes);
  reader.take(offset);
  return reader;
}

void read_row(ByteReader pixels, int y, MaskedFrame& frame) {
  for (int last_x = -1; !pixels.rest().empty();) {
    const auto pixel = pixels.read<uint32_t>();
    const int x = static_cast<int>(pixel >> 8 & 0xfffff) - y * screen_pitch;
    if (x <= last_x || x >= frame.mask.width()) {
      throw Error("a pixel is out of place, or the file is for a screen that is not 320 wide");
    }
    frame.colours.set(x, y, static_cast<uint8_t>(pixel));
    frame.mask.set(x, y, 1);
    last_x = x;
  }
}

Sprite read_sprite(ByteView bytes) {
  ByteReader header(bytes);
  const int width = header.read<uint8_t>();
  const int height = header.read<uint8_t>();
  const Point hot_spot{header.read<uint8_t>(), header.read<uint8_t>()};
  MaskedFrame frame{{width, height}, {width, height}};
  auto row_start = header.read<uint32_t>();
  for (int y = 0; y < height; ++y) {
    const auto row_end = header.read<uint32_t>();
    if (row_end < row_start) throw Error("the rows of a sprite are out of order");
    read_row(ByteReader(reader_at(bytes, row_start).take(row_end - row_start)), y, frame);
    row_start = row_end;
  }
  return Sprite(std::span(&frame, 1), {.hot_spot = hot_spot});
}

std::vector<NamedSprite> read_slots(ByteView file) {
  ByteReader slots = reader_at(file, slot_count_offset);
  const auto slot_count = slots.read<uint32_t>();
  std::vector<NamedSprite> sprites;
  // Slots may share a sprite, which is then compiled once.
  std::map<uint32_t, Sprite> by_offset;
  int64_t pixels = 0;
  for (uint32_t slot = 0; slot < slot_count; ++slot) {
    const auto offset = slots.read<uint32_t>();
    if (offset == 0 || offset == file.size()) continue;
    Sprite& sprite = by_offset[offset];
    if (sprite.frame_count() == 0) sprite = read_sprite(reader_at(file, offset).rest());
    sprites.push_back({std::to_string(slot), sprite});
    check_amount(std::ssize(sprites), pixels += sprite.width() * sprite.height());
  }
  return sprites;
}

}  // namespace

SpriteBank decode_fsp1(ByteView file) {
  try {
    return SpriteBank(read_slots(file), archimedes_palette());
  } catch (const Error& error) {
    throw Error(std::string("the FSP1 file is damaged: ") + error.what());
  }
}

}  // namespace kiln8::sprite
