#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "report/timeline/history.hpp"

namespace lanewise::sim::detail::tracing {

/// Tells what one lane waits for. A read is a poll if the lane makes it again, with no store or barrier in between.
class lane_waits {
 public:
  struct verdict {
    bool failed = false;  ///< The lane saw no change, and so goes on waiting.
    std::optional<wait> ended{};
  };

  /// `read` is the wait that this read would begin. It is of a word, or of a tile that it found empty.
  verdict poll(const wait& read);

  /// Ends the wait on a word that the lane has now changed itself, as when it takes a lock.
  std::optional<wait> end_on_word(std::uintptr_t address);

  /// The lane has read, at `address`, a word that `store` published of a tile's state. The state's other words may yet
  /// be missing, so a wait for the tile only ends when the lane moves on. Returns the wait that this read moves on
  /// from.
  std::optional<wait> read_tile(unsigned tile, std::uintptr_t address, const position_in_run& store);

  /// Ends the wait for the tile that the lane read last, since it did not find that tile empty.
  std::optional<wait> move_on() { return std::exchange(ending_, std::nullopt); }

  /// Forgets all reads, and returns those that were waits.
  std::vector<wait> leave();

  [[nodiscard]] bool empty() const { return reads_.empty() && !ending_; }

 private:
  std::optional<wait> take(std::vector<wait>::iterator read);

  std::vector<wait> reads_;
  std::optional<wait> ending_;     ///< A wait for a tile of whose state the lane has now seen a word,
  std::uintptr_t first_word_ = 0;  ///< and that word's address.
};

}  // namespace lanewise::sim::detail::tracing
