#pragma once

#include <cstdint>
#include <span>

#include "base/archive.hpp"
#include "base/random.hpp"
#include "lua/paged_memory.hpp"

namespace kiln8::console {

namespace address {
constexpr uint16_t sheet = 0x0000;
/// The lower half of the sheet, which is also the lower half of the map.
constexpr uint16_t shared_map = 0x1000;
constexpr uint16_t map = 0x2000;
constexpr uint16_t sprite_flags = 0x3000;
constexpr uint16_t music = 0x3100;
constexpr uint16_t sfx = 0x3200;
constexpr uint16_t custom_font = 0x5600;
constexpr uint16_t cartdata = 0x5e00;

constexpr uint16_t draw_palette = 0x5f00;
constexpr uint16_t display_palette = 0x5f10;
/// Left, top, right, bottom.
constexpr uint16_t clip = 0x5f20;
constexpr uint16_t print_margin = 0x5f24;
constexpr uint16_t pen = 0x5f25;
constexpr uint16_t cursor = 0x5f26;
constexpr uint16_t camera = 0x5f28;
constexpr uint16_t screen_mode = 0x5f2c;
constexpr uint16_t devkit = 0x5f2d;
/// Which parts of the draw state outlast the end of a cart.
constexpr uint16_t audio_pause = 0x5f2f;
constexpr uint16_t suppress_pause = 0x5f30;
constexpr uint16_t fill_pattern = 0x5f31;
constexpr uint16_t fill_flags = 0x5f33;
constexpr uint16_t colour_flags = 0x5f34;
constexpr uint16_t line_has_no_end = 0x5f35;
constexpr uint16_t features = 0x5f36;
constexpr uint16_t tline_mask = 0x5f38;
constexpr uint16_t tline_offset = 0x5f3a;
constexpr uint16_t line_end = 0x5f3c;

constexpr uint16_t random = 0x5f44;
constexpr uint16_t buttons = 0x5f4c;
constexpr uint16_t sheet_page = 0x5f54;
constexpr uint16_t screen_page = 0x5f55;
constexpr uint16_t map_page = 0x5f56;
constexpr uint16_t map_width = 0x5f57;
constexpr uint16_t print_attributes = 0x5f58;
constexpr uint16_t repeat_delay = 0x5f5c;
constexpr uint16_t repeat_interval = 0x5f5d;
constexpr uint16_t bit_planes = 0x5f5e;
constexpr uint16_t high_colour_mode = 0x5f5f;
constexpr uint16_t secondary_palette = 0x5f60;
constexpr uint16_t gpio = 0x5f80;

constexpr uint16_t screen = 0x6000;
constexpr uint16_t upper = 0x8000;
}  // namespace address

/// Where the map's cells are, as 0x5f56 and 0x5f57 say.
struct MapLayout {
  uint32_t start = address::map;
  int width = 128;
  int height = 64;

  constexpr bool contains(int x, int y) const {
    return static_cast<unsigned>(x) < static_cast<unsigned>(width) &&
           static_cast<unsigned>(y) < static_cast<unsigned>(height);
  }

  /// The physical address of a cell that it contains. A map in low memory goes on from 0x3000 at 0x1000.
  constexpr uint32_t cell(int x, int y) const {
    const uint32_t place = start + y * width + x;
    return place - address::sprite_flags < 0x1000 ? place - 0x2000 : place;
  }
};

/// The console's 64 KiB. `bytes` goes by physical address, which suits the registers; the functions go by the addresses
/// that carts use, in which 0x0000 and 0x6000 lead to wherever 0x5f54 and 0x5f55 point. Addresses wrap.
struct Memory : lua::PagedMemory {
  /// The 8 KiB that sprites are read from, and that drawing goes to.
  uint8_t* sheet() { return &bytes[pages[address::sheet / page_size]]; }
  uint8_t* screen() { return &bytes[pages[address::screen / page_size]]; }
  const uint8_t* sheet() const { return &bytes[pages[address::sheet / page_size]]; }
  const uint8_t* screen() const { return &bytes[pages[address::screen / page_size]]; }
  const MapLayout& map() const { return map_; }

  void poke(uint16_t address, uint8_t value) {
    bytes[physical(address)] = value;
    if (address / 4 == address::sheet_page / 4) [[unlikely]] {
      remap();
    }
  }

  template <std::unsigned_integral T>
  void write(uint16_t address, T value) {
    const bool is_near_mapping = static_cast<uint16_t>(address::map_width - address) < 2 * sizeof(uint32_t);
    if (address % page_size <= page_size - sizeof(T) && !is_near_mapping) [[likely]] {
      store(&bytes[physical(address)], value);
    } else {
      for (size_t i = 0; i < sizeof(T); ++i) poke(address + i, value >> 8 * i);
    }
  }

  Random random() const {
    return {load<uint32_t>(&bytes[address::random]), load<uint32_t>(&bytes[address::random + 4])};
  }
  void set_random(Random random) {
    store(&bytes[address::random], random.high);
    store(&bytes[address::random + 4], random.low);
  }

  /// At most 64 KiB each.
  void copy_in(uint16_t to, ByteView from);
  void copy_out(uint16_t from, std::span<uint8_t> to) const;
  void fill(uint16_t to, uint8_t value, uint32_t count);
  /// The two ranges may overlap.
  void copy(uint16_t to, uint16_t from, uint32_t count);

  /// Call after changing 0x5f54-0x5f57 through `bytes`.
  void remap();

  void transfer(Archive& archive);

 private:
  MapLayout map_;
};

}  // namespace kiln8::console
