#pragma once

#include <lanewise/core/attributes.hpp>

#include <concepts>

namespace lanewise::detail {

/// One thread's binary search: the first index from `low` to `high` that fails `holds(index)`, or `high`. Those that
/// satisfy it must come first.
template <std::unsigned_integral Index, class Predicate>
LANEWISE_DEVICE Index first_failing(Index low, Index high, Predicate holds) {
  while (low < high) {
    const Index middle = low + ((high - low) / 2);
    const bool beyond = holds(middle);
    low = beyond ? middle + 1 : low;
    high = beyond ? high : middle;
  }
  return low;
}

}  // namespace lanewise::detail
