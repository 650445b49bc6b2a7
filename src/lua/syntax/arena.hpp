#pragma once

#include <bit>
#include <memory>
#include <memory_resource>
#include <span>
#include <type_traits>

namespace kiln8::lua {

/// Memory for the nodes of a tree, all freed at once. Freeing them singly took a fifth of the time to load a cart.
class Arena : public std::pmr::monotonic_buffer_resource {
 public:
  template <class T>
  T* room_for(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
  }

  template <class T>
  T* add(const T& node) {
    return std::construct_at(room_for<T>(1), node);
  }
};

/// Items in an Arena, with room up to the next power of two. A copy shares them.
template <class T>
class List : public std::span<T> {
 public:
  List() = default;
  List(Arena& arena, const T& first) { add(arena, first); }

  const T& add(Arena& arena, const T& item) {
    const size_t count = this->size();
    T* items = this->data();
    if (count == 0 || std::has_single_bit(count)) {
      items = arena.room_for<T>(std::bit_ceil(count + 1));
      std::uninitialized_copy_n(this->data(), count, items);
    }
    std::span<T>::operator=({items, count + 1});
    return *std::construct_at(items + count, item);
  }
};

}  // namespace kiln8::lua
