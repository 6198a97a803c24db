#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>

#include "events/events.hpp"
#include "order/stream_order.hpp"

namespace lanewise::sim::detail {

/// Launches run one at a time, and so does the host. This tells when a GPU could have interleaved their steps.
class stream_watch {
 public:
  void order(const ordering_event& ordering) { streams_.order(ordering); }
  void begin(const launch_info& launch) { launch_ = streams_.enqueue(launch.stream); }

  /// Takes an atomic or volatile access. Returns whether the work that last used its word is ordered before it.
  [[nodiscard]] bool add(const access_event& signal) {
    const race::operation user = signal.lane != nullptr ? launch_ : streams_.enqueue(queue_id::host);
    race::operation& last = last_users_.try_emplace(signal.address, user).first->second;
    const bool is_ordered = last.stream == user.stream || last.known_to(streams_.clock_of(user.stream));
    last = user;
    return is_ordered;
  }

 private:
  race::stream_order streams_;
  race::operation launch_;
  boost::unordered_flat_map<std::uintptr_t, race::operation> last_users_;
};

}  // namespace lanewise::sim::detail
