#pragma once

#include <cstdint>

#include "execution/lane.hpp"

namespace lanewise::sim::detail {

/// Ends the process: host code has called a function that only a kernel can.
[[noreturn]] void reject_host_caller();

/// Ends the launch with out-of-bounds.
[[noreturn]] void overflow_stack(lane& self);

/// A call from a lane's own code into the simulator. Hooks ignore all that runs until it returns. Anything inline that
/// ran before the constructor could be an instrumented copy, and call the hooks again.
class lane_call {
 public:
  [[gnu::always_inline]] explicit lane_call(const void* return_address) : self_(this_thread.running) {
    if (self_ == nullptr) [[unlikely]]
      reject_host_caller();
    this_thread.running = nullptr;
    self_->site = {self_->path.callers(), reinterpret_cast<std::uintptr_t>(return_address)};
  }
  lane_call(const lane_call&) = delete;
  lane_call(lane_call&&) = delete;
  lane_call& operator=(const lane_call&) = delete;
  lane_call& operator=(lane_call&&) = delete;
  [[gnu::always_inline]] ~lane_call() { this_thread.running = self_; }

  [[gnu::always_inline]] lane& self() const { return *self_; }

 private:
  lane* self_;
};

}  // namespace lanewise::sim::detail
