#include "order/stream_order.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

/// Streams have the rows above those of all blocks.
vector_clock::row_key key_of(queue_id stream) {
  return vector_clock::row_key{1} << 62U | static_cast<std::uint32_t>(stream);
}

}  // namespace

bool operation::known_to(const vector_clock& clock) const { return clock.unknown(key_of(stream), 1, position) == 0; }

// Joining two clocks costs their difference. So a stream does not keep an old copy of what the host or the null stream
// has taken over, which would differ from theirs in every stream that has worked since.
void stream_order::order(const ordering_event& ordering) {
  if (idle()) return;
  const vector_clock from = clock_of(ordering.from);
  queue_state& to = queues_[ordering.to];
  while (to.awaited < to.operations && operation{ordering.to, to.awaited}.known_to(from)) ++to.awaited;
  if (ordering.from == ordering.to) return;
  const bool is_superseded = std::exchange(to.within_null_stream, false) && ordering.from == queue_id::null_stream;
  if (ordering.replaces || is_superseded) to.clock = {};
  to.clock.join(from);
  if (ordering.to == queue_id::host) {
    drop_latest_known_to(to.clock);
    clock_of(ordering.from) = {};
  } else if (ordering.to == queue_id::null_stream && ordering.from != queue_id::host) {
    queues_[ordering.from].within_null_stream = true;
  }
}

operation stream_order::enqueue(queue_id stream) {
  has_operations_ = true;
  queue_state& state = queues_[stream];
  drop_latest_known_to(state.clock);
  const operation added{stream, state.operations++};
  state.clock.join({key_of(stream), 1, state.operations});
  state.within_null_stream = false;
  return latest_.emplace_back(added);
}

void stream_order::drop_latest_known_to(const vector_clock& clock) {
  while (!latest_.empty() && latest_.back().known_to(clock)) latest_.pop_back();
}

bool stream_order::all_known_to(const vector_clock& clock) const {
  return std::ranges::all_of(std::views::reverse(latest_), [&](const operation& each) { return each.known_to(clock); });
}

void stream_order::clear() { *this = {}; }

}  // namespace lanewise::sim::detail::race
