#pragma once

// Happens-before among the host, streams and events.

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

#include "checks/race/vector_clock.hpp"
#include "events/events.hpp"

namespace lanewise::sim::detail::race {

/// A launch, a copy, a memset or a free, by its position in its stream.
struct operation {
  timeline stream{};
  moment position = 0;

  [[nodiscard]] bool known_to(const vector_clock& clock) const;
};

/// What a copy, a memset, a free or the host does to a range of bytes.
struct range_access {
  race::operation operation{};
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  std::uint64_t allocation = 0;  ///< Tells apart two uses of one address.
  bool writes = false;
  std::string_view action;
  call_site site{};

  [[nodiscard]] bool conflicts_with(const range_access& other) const {
    return (writes || other.writes) && begin < other.end && other.begin < end && allocation == other.allocation;
  }
};

class stream_order {
 public:
  void order(const ordering_event& ordering);

  /// All that happens before the next operation of `stream`.
  vector_clock& clock_of(timeline stream) { return timelines_[stream].clock; }

  /// Appends an operation to `stream`.
  operation enqueue(timeline stream);

  void remember(const range_access& access) { timelines_[access.operation.stream].ranges.push_back(access); }

  /// Whether every operation so far happens before `clock`.
  [[nodiscard]] bool all_known_to(const vector_clock& clock) const;

  [[nodiscard]] std::vector<range_access> ranges_unknown_to(const vector_clock& clock) const;

  [[nodiscard]] bool idle() const { return busy_.empty(); }

  void clear();

 private:
  struct timeline_state {
    vector_clock clock;
    moment operations = 0;
    std::vector<range_access> ranges;
  };

  boost::unordered_flat_map<timeline, timeline_state> timelines_;
  std::vector<timeline> busy_;  ///< The streams that have had an operation.
};

/// Ranges, sorted so that each access of a kernel finds those that it overlaps quickly.
class range_index {
 public:
  range_index() = default;
  explicit range_index(std::vector<range_access> ranges);

  [[nodiscard]] bool empty() const { return ranges_.empty(); }

  /// One range that conflicts with `access` and does not happen before `clock`, or null.
  [[nodiscard]] const range_access* find_race(const range_access& access, const vector_clock& clock) const;

 private:
  std::vector<range_access> ranges_;   ///< By `begin`.
  std::vector<std::uintptr_t> reach_;  ///< The greatest `end` up to each range.
};

}  // namespace lanewise::sim::detail::race
