#pragma once

// The "pxa" compression. After its header comes a stream of bits, lowest first:
//   1, n ones, 0, 4+n bits     a character, by its rank among those used most recently
//   0, window, offset, length  a copy of earlier text; the length is a sum of 3-bit parts, which go on after each 7
//   0, 1 0, ten zeros          raw bytes up to a 0

#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <string_view>

namespace kiln8::cart::pxa {

/// The signature is followed by the sizes of the text and of the compressed whole, 16 bits each, high byte first.
constexpr std::string_view signature{"\0pxa", 4};
constexpr int header_size = 8;

constexpr int shortest_rank_bits = 4;
constexpr int shortest_copy = 3;
constexpr int length_bits = 3;
constexpr int length_continues = (1 << length_bits) - 1;

/// A copy's reach, and the bits that choose it.
struct Window {
  int offset_bits;
  uint32_t prefix;
  int prefix_bits;
};
constexpr Window near_window{5, 0b11, 2};
constexpr Window middle_window{10, 0b01, 2};
constexpr Window far_window{15, 0b0, 1};

/// The 256 characters, the most recently used first.
class Ranking {
 public:
  Ranking() { std::iota(order_.begin(), order_.end(), 0); }

  int rank_of(uint8_t character) const {
    return static_cast<const uint8_t*>(std::memchr(order_.data(), character, order_.size())) - order_.data();
  }

  uint8_t use(uint8_t rank) {
    const uint8_t character = order_[rank];
    std::memmove(&order_[1], &order_[0], rank);
    return order_[0] = character;
  }

 private:
  std::array<uint8_t, 256> order_;
};

}  // namespace kiln8::cart::pxa
