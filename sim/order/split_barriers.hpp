#pragma once

#include <cstdint>
#include <map>

#include "events/events.hpp"
#include "order/block_order.hpp"

namespace lanewise::sim::detail::race {

/// What a block's named barriers and mbarriers pass on, from the threads that arrive to those that wait.
class split_barriers {
 public:
  void follow(const split_barrier_event& event, block_order& order) {
    phases& barrier = by_address_[event.barrier];
    const unsigned thread = event.lane->id.thread;
    if (event.step == split_barrier_step::init) barrier = {};
    if (event.step == split_barrier_step::arrive) order.arrive(thread, barrier.arrived);
    if (event.step == split_barrier_step::end_phase) barrier.ended = barrier.arrived;
    if (event.step == split_barrier_step::pass) order.pass(thread, barrier.ended);
  }

  /// Whoever sees the end of the barrier's present phase will know `facts`.
  void attach(std::uintptr_t barrier, const vector_clock& facts) { by_address_[barrier].arrived.known.join(facts); }

  void clear() { by_address_.clear(); }

 private:
  struct phases {
    thread_view arrived;  ///< In any phase so far.
    thread_view ended;    ///< In those that have ended.
  };

  std::map<std::uintptr_t, phases> by_address_;
};

}  // namespace lanewise::sim::detail::race
