#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/stamps.hpp"
#include "events/call_site.hpp"

namespace lanewise::sim::detail {

/// How far a lane has come: its chain of calls, and in each call the rounds of its loops. The function-entry and
/// basic-block hooks keep it up. Loops are found from jumps backwards, so code must be laid out in source order.
class position {
 public:
  void reset();

  void enter_function(std::uintptr_t return_address) {
    if (frames_.back().frame_address == unplaced) frames_.back().frame_address = without_hook;
    frames_.push_back({.return_address = return_address, .first_loop = loops_.size(), .stretch = stretch()});
    callers_ = unknown;
  }

  void leave_function() {
    if (frames_.size() == 1) return;
    while (loops_.size() > frames_.back().first_loop) loops_.pop_back();
    frames_.pop_back();
    callers_ = frames_.back().callers;
  }

  /// `frame_address` tells a function's own basic blocks from a callee's, which may come after the callee's exit hook.
  /// The first block gives it, since AddressSanitizer moves the stack pointer after the entry hook.
  void enter_basic_block(std::uintptr_t pc, std::uintptr_t frame_address) {
    frame& current = frames_.back();
    if (current.frame_address == unplaced) current.frame_address = frame_address;
    if (frame_address != current.frame_address) return;
    if (pc <= current.basic_block) count_round(pc);
    if (current.basic_block != 0) current.stretch = ++stretches_;
    current.basic_block = pc;
  }

  /// Names the straight code that it is running. A call goes on with its caller's, and its branches end with it.
  [[nodiscard]] std::uint64_t stretch() const { return frames_.back().stretch; }

  /// Begins a new stretch, in the callers too.
  void end_stretch() {
    ++stretches_;
    for (frame& each : frames_) each.stretch = stretches_;
  }

  /// Whether the basic-block hook sees the running function, so that `order` can be trusted.
  [[nodiscard]] bool exact() const { return stamps.in_use() || frames_.back().basic_block != 0; }

  [[nodiscard]] call_chain callers() {
    if (callers_ == unknown) [[unlikely]]
      intern();
    return callers_;
  }

  /// The same if it is at hand, and otherwise a value that equals no chain.
  [[gnu::always_inline]] call_chain known_callers() const { return callers_; }

  /// A hash of the rounds of the loops that it is in. Lanes that a wave runs together at one site have the same.
  [[nodiscard]] std::uint64_t rounds() const { return stamps.in_use() ? stamps.hash() : hash_of(&loop::rounds); }

  /// The same if loops that start at one address are nested ones, and not one loop with a `continue`. Jumps alone do
  /// not tell which.
  [[nodiscard]] std::uint64_t outer_rounds() const {
    return stamps.in_use() ? stamps.hash() : hash_of(&loop::outer_rounds);
  }

  /// Which of two lanes, stopped at these return addresses, a wave in lockstep would have run first.
  static std::weak_ordering order(const position& a, std::uintptr_t a_pc, const position& b, std::uintptr_t b_pc);

  /// For the device pass, whose code says which calls it is in.
  void set_callers(call_chain chain) { callers_ = chain; }

  /// Code from the device pass keeps these up itself, and needs no hooks.
  detail::stamps stamps;

 private:
  /// A chain is interned only when it is needed, and most calls never need theirs.
  static constexpr call_chain unknown{~0U};

  // Frame addresses of a function that has shown no basic block yet, and of one that made a call before showing any.
  static constexpr std::uintptr_t unplaced = 0;
  static constexpr std::uintptr_t without_hook = 1;

  struct frame {
    std::uintptr_t return_address = 0;
    std::uintptr_t frame_address = unplaced;
    std::uintptr_t basic_block = 0;
    std::size_t first_loop = 0;
    std::uint64_t stretch = 0;
    call_chain callers = unknown;
  };

  /// A frame's loops are sorted by `head`. One that has ended stays until a loop around it starts a new round.
  struct loop {
    std::uintptr_t head = 0;
    std::uintptr_t last_block = 0;
    std::uint64_t rounds = 0;
    std::uint64_t outer_rounds = 0;  ///< Those that ended in `last_block`.
  };

  void count_round(std::uintptr_t head);
  void intern();
  [[nodiscard]] std::uint64_t hash_of(std::uint64_t loop::* count) const;
  [[nodiscard]] std::size_t loops_end(std::size_t depth) const;
  static std::weak_ordering order_rounds(const position& a, const position& b, std::size_t depth);

  call_chain callers_ = call_chain::empty;  ///< A copy of the innermost frame's.
  std::uint64_t stretches_ = 0;
  std::vector<frame> frames_;
  std::vector<loop> loops_;
};

}  // namespace lanewise::sim::detail
