// The hooks of -fsanitize=thread that follow a lane through its calls.

#include <cstdint>

#include "engine/lane_call.hpp"

namespace lanewise::sim::detail {
namespace {

[[gnu::noinline]] void reject_depth(const void* pc) {
  const lane_call call(pc);
  overflow_stack(call.self());
}

}  // namespace

extern "C" void __tsan_func_entry(void* return_address) {
  lane* const self = this_thread.running;
  if (self == nullptr) return;
  this_thread.running = nullptr;
  const auto frame_address = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  self->path.enter_function(reinterpret_cast<std::uintptr_t>(return_address));
  const bool too_deep = self->fiber.stack().top() - frame_address > lane_stack_bytes;
  this_thread.running = self;
  if (too_deep) reject_depth(__builtin_return_address(0));
}

extern "C" void __tsan_func_exit() {
  lane* const self = this_thread.running;
  if (self == nullptr) return;
  this_thread.running = nullptr;
  self->path.leave_function();
  this_thread.running = self;
}

}  // namespace lanewise::sim::detail
