#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_set>

#include "events/place.hpp"

namespace lanewise::sim::detail {

/// A read that may be waiting for another thread.
struct poll {
  call_site site{};
  std::uintptr_t address = 0;
  std::size_t size = 0;
  std::uint64_t value = 0;

  friend bool operator==(const poll&, const poll&) = default;
};

/// Finds a lane that goes round a loop of polls and sees nothing new, by Brent's cycle detection.
class poll_history {
 public:
  /// Returns whether the lane has made this same poll before.
  bool repeats(const poll& made);

  [[nodiscard]] const poll& last() const { return last_; }

  [[nodiscard]] bool is_looping() const { return looping_; }

  /// Whether the last poll would now see another value.
  [[nodiscard]] bool outdated() const;

 private:
  poll last_;
  poll anchor_;
  std::uint64_t since_anchor_ = 0;
  std::uint64_t window_ = 0;
  bool looping_ = false;
};

/// How far a block has reached into each allocation. Reaching further is progress, and cannot go on for ever.
class memory_reach {
 public:
  bool extend(const allocation& touched, std::uintptr_t address) {
    extent& reached = extents_[touched.id % extents_.size()];
    if (address >= reached.lowest && address <= reached.highest) return false;
    reached = {std::min(reached.lowest, address), std::max(reached.highest, address)};
    return true;
  }

 private:
  struct extent {
    std::uintptr_t lowest = ~std::uintptr_t{0};
    std::uintptr_t highest = 0;
  };
  std::array<extent, 16> extents_{};  ///< Allocations may share an entry, which only hides some progress.
};

/// Decides when a launch will never end. A round ends whenever every wave has spun or used up its turn.
class progress_monitor {
 public:
  /// A round of a loop, a barrier and a wave operation are one step each. These take longer to simulate.
  static constexpr std::uint64_t steps_per_yield = 16;

  explicit progress_monitor(std::uint64_t step_budget) : budget_(step_budget) {}

  void charge(std::uint64_t steps) { steps_ += steps; }
  [[nodiscard]] bool over_budget() const { return steps_ > budget_; }
  [[nodiscard]] std::uint64_t budget() const { return budget_; }

  /// A thread has finished, or a block has reached new memory.
  void note_progress() {
    steps_ = 0;
    note_change();
  }

  /// A poll has something new to see.
  void note_change() { idle_rounds_ = 0; }

  /// After several rounds with no change, the state of the launch is compared between rounds.
  [[nodiscard]] bool idle() const { return idle_rounds_ >= rounds_until_idle; }

  /// How many times a wave may spin before others run. It grows so that long waits cost few switches.
  [[nodiscard]] unsigned spin_limit() const { return 1U << (idle() ? rounds_until_idle : idle_rounds_); }

  /// Adds memory that is about to be overwritten, or a reading of the clock, to the state of this round.
  void note_memory(std::uintptr_t address, std::size_t size);

  /// Adds a lane's state, which is sampled once in each round that it runs in. An unknown state counts as new.
  void note_state(std::optional<std::uint64_t> fingerprint);
  [[nodiscard]] std::uint64_t round() const { return round_; }

  /// Ends a round. Returns true once the launch keeps coming back to states that it has been in.
  bool end_round();

 private:
  static constexpr unsigned rounds_until_idle = 8;
  static constexpr unsigned repeats_until_stuck = 12;
  static constexpr std::size_t states_kept = std::size_t{1} << 18U;

  std::uint64_t budget_;
  std::uint64_t steps_ = 0;
  unsigned idle_rounds_ = 0;
  std::uint64_t round_ = 0;
  std::uint64_t new_rounds_ = 0;
  std::uint64_t old_rounds_ = 0;  ///< In a row.
  bool round_is_new_ = false;
  std::uint64_t memory_state_ = 0;
  std::unordered_set<std::uint64_t> states_seen_;
};

}  // namespace lanewise::sim::detail
