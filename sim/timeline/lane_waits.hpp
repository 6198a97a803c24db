#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "timeline/history.hpp"

namespace lanewise::sim::detail::tracing {

/// Tells what one lane waits for. A read is a poll if the lane makes it again, with no store or barrier in between.
class lane_waits {
 public:
  struct verdict {
    bool in_vain = false;
    std::optional<wait> ended{};
  };

  /// `read` is the wait that this read would begin. It is of a word, or of a tile that it found empty.
  verdict poll(const wait& read);

  /// Ends the wait on a word that the lane has now changed itself, as when it takes a lock.
  std::optional<wait> end_on_word(std::uintptr_t address);
  std::optional<wait> end_on_tile(unsigned tile);

  /// Forgets all reads, and returns those that were waits.
  std::vector<wait> leave();

  [[nodiscard]] bool empty() const { return reads_.empty(); }

 private:
  std::optional<wait> take(std::vector<wait>::iterator read);

  std::vector<wait> reads_;
};

}  // namespace lanewise::sim::detail::tracing
