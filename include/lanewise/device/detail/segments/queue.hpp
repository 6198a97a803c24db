#pragma once

#include <lanewise/lane/atomic.hpp>

#include <cstddef>
#include <cstdint>

namespace lanewise::detail {

/// Work that one kernel leaves for the next, in no fixed order.
template <class Entry>
struct work_queue {
  std::size_t room;
  std::uint32_t* count;  ///< Zero at first.
  Entry* entries;

  LANEWISE_DEVICE void add(const Entry& entry) const {
    const std::uint32_t place = atomic_add<memory_order::relaxed, memory_scope::device>(count, 1);
    if (place >= room) {
      backend::trap("the segments hold more items than the array");
    } else {
      entries[place] = entry;
    }
  }
};

/// The indices of segments that a wave has found too long for it.
using segment_queue = work_queue<std::uint32_t>;

}  // namespace lanewise::detail
