#pragma once

#include <cstdint>
#include <deque>
#include <map>

#include "events/events.hpp"
#include "order/block_order.hpp"
#include "order/split_barriers.hpp"

namespace lanewise::sim::detail::race {

/// The shared memory that one asynchronous copy reads or writes.
struct copy_in_flight {
  std::uintptr_t end = 0;
  bool writes = false;
  bool ends_at_barrier = false;
  unsigned queue = 0;
  moment position = 0;  ///< In its queue.
  thread_id thread{};
  call_chain site{};
};

/// A block's asynchronous copies. Each is in a queue whose copies end in order: one of its thread's two, or its
/// mbarrier's. That a copy has ended is a fact in the clock of whoever waits, and travels along happens-before.
class copies_in_flight {
 public:
  void begin(block_serial block);

  void add(const async_copy_event& copy, split_barriers& barriers);
  void follow(const copy_group_event& event, block_order& order, split_barriers& barriers);

  /// A copy that conflicts with the access, and that `known` does not know to have ended.
  [[nodiscard]] const copy_in_flight* find_race(const access_event& access, const vector_clock& known) const;

  /// Forgets the copies whose end the whole block knows.
  void drop_known_to(const vector_clock& common);

  [[nodiscard]] bool empty() const { return by_address_.empty(); }

 private:
  struct queue {
    unsigned number = 0;
    moment started = 0;
    std::deque<moment> groups{};  ///< For each that nobody has waited for, how many copies had started at its commit.
  };
  using copy_map = std::map<std::uintptr_t, copy_in_flight>;

  queue& queue_of(std::uintptr_t owner);
  queue& queue_of(const lane_info& lane, bool is_bulk) { return queue_of(2 * lane.id.thread + (is_bulk ? 1 : 0)); }
  [[nodiscard]] vector_clock::row_key row_of(unsigned queue_number) const;
  [[nodiscard]] vector_clock knowing(const queue& ended, moment until) const;
  [[nodiscard]] bool has_ended(const copy_in_flight& copy, const vector_clock& known) const;
  [[nodiscard]] copy_map::const_iterator first_past(std::uintptr_t address) const;

  block_serial block_ = 0;
  std::map<std::uintptr_t, queue> queues_;  ///< By an mbarrier's address, or by a small number for a thread.
  copy_map by_address_;                     ///< They do not overlap.
};

}  // namespace lanewise::sim::detail::race
