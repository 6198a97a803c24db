#include "checks/race/stream_order.hpp"

#include <algorithm>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

/// Streams have the rows above those of all blocks.
vector_clock::row_key key_of(timeline stream) {
  return vector_clock::row_key{1} << 62U | static_cast<std::uint32_t>(stream);
}

}  // namespace

bool operation::known_to(const vector_clock& clock) const { return clock.unknown(key_of(stream), 1, position) == 0; }

void stream_order::order(const ordering_event& ordering) {
  if (idle()) return;
  const vector_clock from = clock_of(ordering.from);
  vector_clock& to = clock_of(ordering.to);
  if (ordering.replaces) to = {};
  to.join(from);
}

operation stream_order::enqueue(timeline stream) {
  timeline_state& state = timelines_[stream];
  if (state.operations == 0) busy_.push_back(stream);
  const operation added{stream, state.operations++};
  state.clock.join({key_of(stream), 1, state.operations});
  return added;
}

bool stream_order::all_known_to(const vector_clock& clock) const {
  return std::ranges::all_of(
      busy_, [&](timeline stream) { return operation{stream, timelines_.at(stream).operations - 1}.known_to(clock); });
}

std::vector<range_access> stream_order::ranges_unknown_to(const vector_clock& clock) const {
  std::vector<range_access> unknown;
  for (const timeline stream : busy_) {
    const std::vector<range_access>& ranges = timelines_.at(stream).ranges;
    const auto first = std::ranges::partition_point(
        ranges, [&](const range_access& range) { return range.operation.known_to(clock); });
    unknown.insert(unknown.end(), first, ranges.end());
  }
  return unknown;
}

void stream_order::clear() {
  timelines_.clear();
  busy_.clear();
}

range_index::range_index(std::vector<range_access> ranges) : ranges_{std::move(ranges)} {
  std::ranges::sort(ranges_, {}, &range_access::begin);
  for (const range_access& range : ranges_) reach_.push_back(std::max(range.end, reach_.empty() ? 0 : reach_.back()));
}

const range_access* range_index::find_race(const range_access& access, const vector_clock& clock) const {
  const auto reaching = std::ranges::upper_bound(reach_, access.begin) - reach_.begin();
  for (auto range = ranges_.begin() + reaching; range != ranges_.end() && range->begin < access.end; ++range)
    if (range->conflicts_with(access) && !range->operation.known_to(clock)) return &*range;
  return nullptr;
}

}  // namespace lanewise::sim::detail::race
