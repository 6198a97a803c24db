#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <string>

#include "engine/lane.hpp"

namespace lanewise::sim::detail {

/// Ends the process: host code has called a function that only a kernel can.
[[noreturn]] void reject_host_caller();

/// Ends the launch with a finding about this lane.
[[noreturn]] void reject(lane& self, finding_kind kind, std::string message, std::string cause, hipError_t error);

/// Ends the launch with out-of-bounds.
[[noreturn]] void overflow_stack(lane& self);

/// Begins a call from a lane's own code into the simulator, during which hooks ignore all that runs. Nothing inline may
/// run before this: it could be an instrumented copy, and call the hooks again.
[[gnu::always_inline]] inline lane& enter_simulator(const void* return_address) {
  lane* const self = this_thread.running;
  if (self == nullptr) [[unlikely]]
    reject_host_caller();
  this_thread.running = nullptr;
  self->site = {self->path.callers(), reinterpret_cast<std::uintptr_t>(return_address)};
  return *self;
}

/// The same, for a call that ends when this is destroyed rather than in `resume`.
class lane_call {
 public:
  [[gnu::always_inline]] explicit lane_call(const void* return_address) : self_(&enter_simulator(return_address)) {}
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
