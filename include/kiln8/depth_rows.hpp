#pragma once

#include <algorithm>
#include <kiln8/error.hpp>
#include <kiln8/length.hpp>
#include <limits>
#include <vector>

namespace kiln8 {

/// Keeps things in back-to-front order without sorting, in a list for each row of tiles.
/// A thing is a number below `capacity`, such as its index in your own array.
class DepthRows {
 public:
  static constexpr int max_count = 1 << 24;

  /// A row height of 1 orders things to the pixel. Throws Error unless all three are from 1 to `max_count`.
  DepthRows(int rows, int row_height, int capacity);

  /// Adds or moves a thing whose feet are at `y`, in constant time. Past either end it goes in the nearest row.
  /// In a row, the last to arrive is in front. Throws Error if the number is out of range.
  void place(int thing, int y) {
    if (!contains(thing) || links_[thing].head != head_at(y)) append(thing, head_at(y));
  }
  /// Does nothing if the thing is not there.
  void remove(int thing);
  bool contains(int thing) const { return thing >= 0 && thing < capacity_ && links_[thing].head != nowhere; }

  /// Calls `visit(thing)` from back to front, for the rows from that of `top` to that of `bottom`.
  /// `visit` may remove the thing that it is given, and must make no other change. Throws Error if it takes
  /// the next thing out of its row.
  template <class Visit>
  void for_each(Visit visit, int top = 0, int bottom = std::numeric_limits<int>::max()) const {
    if (links_.empty()) return;
    for (int head = head_at(top), last = head_at(bottom); head <= last; ++head) {
      for (int thing = links_[head].next; thing != head;) {
        const int next = links_[thing].next;
        visit(thing);
        if (links_[next].head != head) throw Error("a visit to one thing has moved or removed another");
        thing = next;
      }
    }
  }

 private:
  static constexpr int nowhere = -1;

  /// The things come first in `links_`, then a head for each row's circular list.
  struct Link {
    int previous = nowhere;
    int next = nowhere;
    int head = nowhere;
  };

  int head_at(int y) const { return capacity_ + std::clamp(y / row_height_, 0, rows_ - 1); }
  void append(int thing, int head);

  int rows_;
  int row_height_;
  detail::Length capacity_;
  std::vector<Link> links_;
};

}  // namespace kiln8
