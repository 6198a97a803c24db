#pragma once

#include <cstdint>
#include <string>

namespace lanewise::properties {

/// Which of the rare paths of the library's look-back some cases took. Only the simulator can tell.
struct protocol_coverage {
  std::uint64_t deepest_look_back = 0;  ///< In tiles.
  std::uint64_t empty_polls = 0;
  std::uint64_t multi_window_look_backs = 0;
  std::uint64_t split_grids = 0;

  void add(const protocol_coverage& more);

  /// Whole lines.
  std::string counts() const;

  /// A line for each path that no case took.
  std::string gaps() const;

  bool operator==(const protocol_coverage&) const = default;
};

}  // namespace lanewise::properties
