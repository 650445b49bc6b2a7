#pragma once

#include <cstdint>

#include "base/bytes.hpp"

namespace kiln8 {

/// Reads untrusted bits, lowest first; throws Error at their end.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  /// Up to 32 bits.
  uint32_t read(int count) {
    for (; held_count_ < count; held_count_ += 8) held_ |= uint64_t{bytes_.read<uint8_t>()} << held_count_;
    const uint64_t value = held_ & ((uint64_t{1} << count) - 1);
    held_ >>= count;
    held_count_ -= count;
    return static_cast<uint32_t>(value);
  }

 private:
  ByteReader bytes_;
  uint64_t held_ = 0;
  int held_count_ = 0;
};

/// Writes bits, lowest first. The last byte's spare bits are 0.
class BitWriter {
 public:
  void write(uint32_t value, int count) {
    for (int bit = 0; bit < count; ++bit, ++bit_count_) {
      if (bit_count_ % 8 == 0) bytes_.push_back(0);
      bytes_.back() |= (value >> bit & 1) << bit_count_ % 8;
    }
  }

  const Bytes& bytes() const { return bytes_; }

 private:
  Bytes bytes_;
  size_t bit_count_ = 0;
};

}  // namespace kiln8
