#pragma once

// Happens-before among the host, streams and events.

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <vector>

#include "events/events.hpp"
#include "order/vector_clock.hpp"

namespace lanewise::sim::detail::race {

/// A launch, a copy, a memset, an allocation or a free, by its position in its stream.
struct operation {
  queue_id stream{};
  moment position = 0;

  [[nodiscard]] bool known_to(const vector_clock& clock) const;
  friend bool operator==(const operation&, const operation&) = default;
};

/// No call here takes longer because there are more streams, beyond the depth of a clock's tree.
class stream_order {
 public:
  void order(const ordering_event& ordering);

  /// All that happens before the next operation of `stream`, once that has been ordered after the host.
  vector_clock& clock_of(queue_id stream) { return queues_[stream].clock; }

  /// How many of its own operations have ended before its next one starts, even if that is a dependent launch. They are
  /// those that it has waited for by way of the host, an event or another stream.
  moment awaited_in(queue_id stream) { return queues_[stream].awaited; }

  /// Appends an operation to `stream`.
  operation enqueue(queue_id stream);

  /// Whether every operation so far happens before `clock`, or has been waited for by the host.
  [[nodiscard]] bool all_known_to(const vector_clock& clock) const;

  [[nodiscard]] bool idle() const { return !has_operations_; }

  void clear();

 private:
  struct queue_state {
    vector_clock clock;
    moment operations = 0;
    moment awaited = 0;
    bool within_null_stream = false;  ///< The null stream knows all that it does.
  };

  void drop_latest_known_to(const vector_clock& clock);

  boost::unordered_flat_map<queue_id, queue_state> queues_;
  /// Each operation is here, or happens before one that is, or has been waited for by the host.
  std::vector<operation> latest_;
  bool has_operations_ = false;
};

}  // namespace lanewise::sim::detail::race
