// The hooks of -fsanitize=thread and -fsanitize-coverage=trace-pc that follow a lane through its code.

#include <cstdint>

#include "engine/lane_call.hpp"
#include "engine/wave.hpp"

namespace lanewise::sim::detail {
namespace {

/// A lane yields after this many basic blocks, so that a loop without polls cannot keep the others from running.
constexpr std::uint64_t blocks_per_yield = 4096;

[[gnu::noinline]] void preempt(const void* pc) {
  const lane_call call(pc);
  call.self().owner->charge(blocks_per_yield);
  call.self().owner->yield(call.self(), pause_reason::none);
}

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

extern "C" void __sanitizer_cov_trace_pc() {
  lane* const self = this_thread.running;
  if (self == nullptr) return;
  this_thread.running = nullptr;
  self->path.enter_basic_block(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)),
                               reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
  this_thread.running = self;
  if (++self->branches % blocks_per_yield == 0) preempt(__builtin_return_address(0));
}

}  // namespace lanewise::sim::detail
