#pragma once

#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/lane/atomic.hpp>

#include <array>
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

/// Takes the last of the scratch that is cleared. Queues that are not `used` come back with no room. They take their
/// scratch all the same, so that the scratch of a larger call serves a smaller one.
template <class Entry, std::size_t Count>
std::array<work_queue<Entry>, Count> take_queues(scratch_layout& scratch, const std::size_t (&rooms)[Count],
                                                 bool used) {
  std::array<work_queue<Entry>, Count> queues{};
  for (auto& queue : queues)
    queue.count = used ? scratch.take_zeroed<std::uint32_t>(1) : scratch.take<std::uint32_t>(1);
  for (std::size_t i = 0; i < Count; ++i) queues[i] = {rooms[i], queues[i].count, scratch.take<Entry>(rooms[i])};
  return used ? queues : decltype(queues){};
}

/// The indices of segments that a wave has found too long for it.
using segment_queue = work_queue<std::uint32_t>;

}  // namespace lanewise::detail
