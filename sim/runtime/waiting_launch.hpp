#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/pending_work.hpp"

namespace lanewise::sim::detail {

/// A launch that has let the host go on, since it can do nothing but poll the host's memory.
struct waiting_launch {
  /// Runs it until it ends or is stuck again, and says whether it ended. Without `may_wait`, stuck is no-progress.
  std::function<bool(bool may_wait)> resume;
  work_mark mark{};
  std::vector<std::function<void()>> backlog{};  ///< One launch runs at a time, so all later work waits here.
  std::uint64_t polls = 0;                       ///< By the host, since it last stored to memory that a kernel can see.
  std::chrono::steady_clock::time_point first_poll{};
};

}  // namespace lanewise::sim::detail
