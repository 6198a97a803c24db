#pragma once

// Searches in which each member of the warp tries another index. All must call them, with the same arguments.

#include <lanewise/lane/access.hpp>
#include <lanewise/warp/vote.hpp>

#include <cstddef>

namespace lanewise {

/// How many indices below `size` satisfy `holds(index)`, if those that do come first.
template <warp_group Warp, class Predicate>
  requires detail::call_converts_to<bool, Predicate, std::size_t>
LANEWISE_DEVICE std::size_t partition_point(Warp warp, std::size_t size, Predicate holds) {
  std::size_t low = 0;
  for (std::size_t high = size; low < high;) {
    const std::size_t step = ((high - low) / (warp.size() + 1)) + 1;
    const std::size_t probe = low + ((warp.rank() + 1) * step) - 1;
    const unsigned passed = count_lanes(ballot(warp, probe < high && holds(probe)));
    low += passed * step;
    if (passed < warp.size() && low + step - 1 < high) high = low + step - 1;
  }
  return low;
}

/// How far a walk through segments has come: the segments that it has finished, and the items that it has passed.
struct segment_point {
  std::size_t segment;
  std::size_t item;
};

/// Where a walk stands after `steps`, if each item and each segment's end is one step. Equal stretches of that walk are
/// equal work, however long or short the segments. `end_of(s)` is the number of items in segments 0 to s.
template <warp_group Warp, class EndOf>
  requires detail::call_converts_to<std::size_t, EndOf, std::size_t>
LANEWISE_DEVICE segment_point load_balanced_search(Warp warp, std::size_t segments, EndOf end_of, std::size_t steps) {
  const std::size_t finished = lanewise::partition_point(
      warp, segments, [&](std::size_t segment) { return static_cast<std::size_t>(end_of(segment)) + segment < steps; });
  return {finished, steps - finished};
}

}  // namespace lanewise
