#pragma once

#include <utility>

namespace kiln8::detail {

/// An int that a move leaves at 0, as it does a vector's size. An object that was moved from is then simply empty.
class Length {
 public:
  constexpr Length(int value = 0) : value_(value) {}
  constexpr Length(const Length&) = default;
  constexpr Length(Length&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
  constexpr Length& operator=(const Length&) = default;
  /// Moving a vector onto itself empties it, so this does the same.
  constexpr Length& operator=(Length&& other) noexcept {
    value_ = other.value_;
    other.value_ = 0;
    return *this;
  }

  constexpr operator int() const { return value_; }

 private:
  int value_;
};

}  // namespace kiln8::detail
