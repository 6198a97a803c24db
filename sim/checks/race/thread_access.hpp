#pragma once

#include <cstdint>
#include <optional>

#include "checks/race/copies_in_flight.hpp"
#include "checks/race/poll_watch.hpp"
#include "checks/race/update_watch.hpp"
#include "events/events.hpp"
#include "order/access_record.hpp"
#include "order/block_order.hpp"
#include "order/split_barriers.hpp"

namespace lanewise::sim::detail::race {

struct block_watch {
  block_order order;
  poll_watch polls;
  update_watch updates;
  split_barriers barriers;
  copies_in_flight copies;
};

/// A thread's access, while it is being checked.
struct thread_access {
  const access_event* event = nullptr;
  block_watch* block = nullptr;
  unsigned thread = 0;
  std::uint64_t id = 0;
  access_record record{};                 ///< Its `bytes` are those of the word being checked.
  std::optional<std::uint64_t> loaded{};  ///< For a store that ends an update, such as `x++`: what the thread loaded.

  [[nodiscard]] const thread_view& view() const { return block->order.view(thread); }
};

/// Two accesses to a word that conflict, and that nothing orders.
struct racing_pair {
  access_record earlier;  ///< Holds only the threads that race.
  const thread_access& later;
  std::uintptr_t word_address;
  bool same_value;  ///< Both store, and store the same bytes.
};

}  // namespace lanewise::sim::detail::race
