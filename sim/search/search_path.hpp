#pragma once

#include <lanewise/sim/explore.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "schedules/stepwise_order.hpp"

namespace lanewise::sim::detail {

/// One choice of the execution under way. Options are bits.
struct branch {
  std::uint64_t wanted;  ///< Those that the search must try.
  std::uint64_t done;    ///< Those below which it has finished.
  unsigned count;
  unsigned taken;
  std::uint64_t repeats = 0;  ///< Ages of stores that repeat the one before. They are wanted only after `want_repeats`.
};

/// All that a depth-first search keeps between executions. It holds no pointer, so that processes can share it.
class search_path {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 14U;

  explicit search_path(const search_options& chosen) : chosen_(chosen) {}

  // An execution calls these.

  /// The choice that this execution is to repeat next, or null if it is past them. It must be among `count`.
  const branch* follow(unsigned count);
  /// Returns null if the path is full.
  const branch* extend(const branch& fresh);
  [[nodiscard]] std::size_t followed() const { return followed_; }
  [[nodiscard]] branch& at(std::size_t index) { return branches_.at(index); }
  void reach(search_limit limit);
  /// The program has not done as it did before, so the last choice that it followed cannot be made.
  void break_off();
  /// It is never too late: where the search has finished, no execution asked for them.
  void want_repeats() { wants_repeats_ = true; }
  [[nodiscard]] bool reduces() const { return chosen_.reduce; }

  // These are for between executions.

  /// The token of the execution so far.
  [[nodiscard]] std::string token(const options& chosen) const;

  /// Counts an execution and moves to the next. Returns false if there is none, or no more are allowed.
  bool advance();
  /// Counts an execution that failed.
  void fail();
  [[nodiscard]] exploration result() const;

 private:
  search_options chosen_;
  std::uint64_t executions_ = 0;
  bool failed_ = false;
  bool wants_repeats_ = false;
  search_limit limit_ = search_limit::none;
  std::size_t size_ = 0;
  std::size_t followed_ = 0;
  std::array<branch, capacity> branches_{};
};

}  // namespace lanewise::sim::detail
