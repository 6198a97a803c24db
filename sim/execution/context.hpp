#pragma once

#include <boost/context/fiber.hpp>

#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "execution/sanitizer.hpp"
#include "execution/stacks.hpp"

namespace lanewise::sim::detail {

/// A stack and the point at which it was left. It is never unwound: a kernel that is stopped may be anywhere.
class context {
 public:
  context() : suspended_() {}
  context(const context&) = delete;
  context(context&&) = delete;
  context& operator=(const context&) = delete;
  context& operator=(context&&) = delete;
  ~context() {}  // NOLINT(modernize-use-equals-default): the union keeps Boost from unwinding the fiber.

  /// Names the stack of a fiber that something else runs.
  void adopt(fiber_stack stack) { stack_ = stack; }

  /// The next switch to this context calls `entry`, which must not return.
  template <class Entry>
  void start(fiber_stack stack, Entry entry) {
    stack_ = stack;
    std::construct_at(&suspended_, std::allocator_arg, stack, [entry](boost::context::fiber&& none) {
      entry();
      return std::move(none);
    });
  }

  /// Forgets the frames of a context that will not be resumed.
  void abandon() const { unpoison(stack_pointer(), stack_.top() - stack_pointer()); }

  /// `resume_with` pairs each call with a return, so the processor predicts the returns after a switch.
  [[gnu::always_inline]] void switch_to(context& next) {
    announce_departure(next);
    std::move(next.suspended_).resume_with([this](boost::context::fiber&& left) {
      announce_arrival();
      std::construct_at(&suspended_, std::move(left));
      return boost::context::fiber{};
    });
  }

  // Packaged Boost does not tell AddressSanitizer of its switches. Fibers have no fake stacks to save.
  static void announce_departure(const context& next) {
    if (under_asan()) [[unlikely]] {
      __sanitizer_start_switch_fiber(nullptr, reinterpret_cast<const void*>(next.stack_.bottom), next.stack_.size);
    }
  }
  static void announce_arrival() {
    if (under_asan()) [[unlikely]]
      __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
  }

  [[nodiscard]] const fiber_stack& stack() const { return stack_; }

  /// All of a suspended context's state, registers too, lies between this and the top of its stack.
  [[nodiscard]] std::uintptr_t stack_pointer() const {
    std::uintptr_t pointer = 0;
    static_assert(sizeof suspended_ == sizeof pointer, "a Boost fiber is its saved stack pointer");
    std::memcpy(&pointer, static_cast<const void*>(&suspended_), sizeof pointer);
    return pointer;
  }

 private:
  union {
    boost::context::fiber suspended_;
  };
  fiber_stack stack_;
};

}  // namespace lanewise::sim::detail
