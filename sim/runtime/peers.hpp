#pragma once

#include <memory>
#include <set>
#include <utility>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Which devices' kernels may touch which others' memory.
struct peer_access {
  using pairs = std::set<std::pair<int, int>>;  ///< Each of a user and an owner.

  int running = 0;                ///< The device whose work is under way.
  bool is_host_compiled = false;  ///< The running kernel names device 0's variables, whichever device it is on.
  pairs enabled;
  pairs to_pools;  ///< Stream-ordered memory has permissions of its own.
};

/// Refuses a kernel's access to another device's memory, unless `peers` allows it.
std::unique_ptr<observer> make_peer_observer(const peer_access& peers, finding_sink& sink);

}  // namespace lanewise::sim::detail
