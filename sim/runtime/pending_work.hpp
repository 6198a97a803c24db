#pragma once

// All work has run by the time the host asks about it. This tells which of it a GPU might still be busy with.

#include <cstdint>
#include <utility>

#include "order/stream_order.hpp"

namespace lanewise::sim::detail {

/// Some work in a stream. The default stands for none.
struct work_mark {
  std::uint64_t epoch = 0;
  race::operation operation{};

  friend bool operator==(const work_mark&, const work_mark&) = default;
};

/// The queries of a stream or event that have been told to wait, since one was last told that it is ready.
struct query_history {
  work_mark first_asked{};
  work_mark last_asked{};
  unsigned refusals = 0;
  unsigned refusals_of_last = 0;
};

class pending_work {
 public:
  work_mark add(queue_id stream) { return {epoch_, order_.enqueue(stream)}; }

  void order(const ordering_event& ordering) {
    order_.order(ordering);
    if (order_.idle() || !order_.all_known_to(order_.clock_of(queue_id::host))) return;
    order_.clear();
    ++epoch_;
  }

  /// Whether the host has yet to wait for the work, or for anything that follows it.
  [[nodiscard]] bool holds(const work_mark& work) {
    return work.epoch == epoch_ && !work.operation.known_to(order_.clock_of(queue_id::host));
  }

  /// Whether a query finds the work finished. Pending work takes a few queries, so that a loop of them ends, while one
  /// whose answer is dropped waits for nothing. No choice of the schedule is spent on this.
  [[nodiscard]] bool answers_ready(const work_mark& work, query_history& queries) {
    if (!holds(work)) return true;
    if (!holds(queries.first_asked)) queries = {.first_asked = work};
    if (std::exchange(queries.last_asked, work) != work) queries.refusals_of_last = 0;
    return ++queries.refusals_of_last > refusals_before_ready || ++queries.refusals > refusals_while_work_is_added;
  }

 private:
  static constexpr unsigned refusals_before_ready = 3;
  /// A loop that adds work each time that it polls must end too.
  static constexpr unsigned refusals_while_work_is_added = 1000;

  race::stream_order order_;
  std::uint64_t epoch_ = 1;  ///< Grows whenever the host has waited for everything.
};

}  // namespace lanewise::sim::detail
