#pragma once

#include "base/archive.hpp"
#include "console/memory.hpp"

namespace kiln8::console {

/// The screens of four displays, which take turns at 0x6000. Only the first is shown; carts keep sprites in the rest.
class ScreenBanks {
 public:
  static constexpr int count = 4;

  int mapped() const { return mapped_; }

  /// `number` must be below `count`.
  void map(Memory& memory, int number) {
    if (number == mapped_) return;
    stored_.resize(count * Memory::page_size);
    uint8_t* const screen = &memory.bytes[address::screen];
    std::copy_n(screen, Memory::page_size, &stored_[mapped_ * Memory::page_size]);
    std::copy_n(&stored_[number * Memory::page_size], Memory::page_size, screen);
    mapped_ = number;
  }

  /// The display follows 0x5f55, as drawing does.
  const uint8_t* shown(const Memory& memory) const {
    return mapped_ != 0 && memory.physical(address::screen) == address::screen ? stored_.data() : memory.screen();
  }

  void transfer(Archive& archive) {
    bool used = !stored_.empty();
    archive.field(used);
    if (!used) return;
    stored_.resize(count * Memory::page_size);
    archive.block(stored_);
    archive.field(mapped_, 0, count - 1);
  }

 private:
  int mapped_ = 0;
  /// Empty until a cart maps another display.
  Bytes stored_;
};

}  // namespace kiln8::console
