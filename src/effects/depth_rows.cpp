#include <kiln8/depth_rows.hpp>

#include "effects/numbers.hpp"

namespace kiln8 {

using effects::checked;

DepthRows::DepthRows(int rows, int row_height, int capacity)
    : rows_(checked("the number of rows", rows, 1, max_count)),
      row_height_(checked("a row's height", row_height, 1, max_count)),
      capacity_(checked("the capacity", capacity, 1, max_count)),
      links_(capacity + rows) {
  for (int head = capacity; head < capacity + rows; ++head) links_[head] = {head, head, head};
}

void DepthRows::append(int thing, int head) {
  remove(checked("a thing's number", thing, 0, capacity_ - 1));
  const int last = links_[head].previous;
  links_[thing] = {last, head, head};
  links_[last].next = thing;
  links_[head].previous = thing;
}

void DepthRows::remove(int thing) {
  if (!contains(thing)) return;
  const Link link = links_[thing];
  links_[link.previous].next = link.next;
  links_[link.next].previous = link.previous;
  links_[thing] = {};
}

}  // namespace kiln8
