#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace oracle {

/// Deals a tile like cards. One group of `group` threads after another is served, `run` items to each thread in turn,
/// until each holds `count`. Result t lists the positions that thread t was dealt.
///
/// Blocked is groups of 1, striped is one group with runs of 1, and warp-striped is a group for each wave.
inline std::vector<std::vector<std::size_t>> deal(std::size_t threads, std::size_t count, std::size_t group,
                                                  std::size_t run) {
  std::vector<std::vector<std::size_t>> hands(threads);
  std::size_t next = 0;
  for (std::size_t first = 0; first < threads; first += group) {
    while (hands[first].size() < count) {
      for (std::size_t thread = first; thread < std::min(first + group, threads); ++thread) {
        for (std::size_t card = 0; card < run; ++card) hands[thread].push_back(next++);
      }
    }
  }
  return hands;
}

}  // namespace oracle
