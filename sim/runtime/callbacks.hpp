#pragma once

// Host functions that run as work of a stream.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "events/memory_access.hpp"

namespace lanewise::sim::detail {

/// While it lives, this thread runs a stream's callback, and the checks see its accesses. Needs the device's lock.
class callback_scope {
 public:
  callback_scope(queue_id stream, const void* frame);
  callback_scope(const callback_scope&) = delete;
  callback_scope(callback_scope&&) = delete;
  callback_scope& operator=(const callback_scope&) = delete;
  callback_scope& operator=(callback_scope&&) = delete;
  ~callback_scope();

  /// The stream whose callback this thread is running, or else the host.
  static queue_id running_for();

  /// Takes each access of host code. Once the host has loaded a flag that a callback stored, it has waited for that
  /// callback's stream. A callback's last plain stores count as flags, since a mutex may guard them.
  static void follow_flag(const memory_access& access);

 private:
  queue_id stream_;
  callback_scope* outer_;
  std::uintptr_t frame_;  ///< The callback's own variables lie below.
  std::vector<std::uintptr_t> flags_;
  std::array<std::uintptr_t, 64> plain_flags_{};  ///< A ring.
  std::size_t plain_stores_ = 0;
};

}  // namespace lanewise::sim::detail
