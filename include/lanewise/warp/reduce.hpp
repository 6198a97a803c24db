#pragma once

#include <lanewise/warp/scan.hpp>

namespace lanewise {

/// Combines the members' values in rank order, and gives every member the result. All must call it.
template <warp_group Warp, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T reduce(Warp warp, const T& value, Op op, Extent extent = {}) {
  return detail::last_valid(warp, lanewise::inclusive_scan(warp, value, op, extent), extent);
}

}  // namespace lanewise
