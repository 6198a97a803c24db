#pragma once

// How much of a tile, or of a warp, holds real items. Whole tiles are a type of their own, so they pay for no checks.

#include <lanewise/core/attributes.hpp>

#include <concepts>

namespace lanewise {

/// Every position holds an item.
struct whole_tile {};

/// Only the first `count` positions hold items. The rest are not read, written or given to an operator.
struct valid_items {
  unsigned count;
};

template <class Extent>
concept tile_extent = std::same_as<Extent, whole_tile> || std::same_as<Extent, valid_items>;

namespace detail {

LANEWISE_HOST_DEVICE constexpr bool holds(whole_tile /*extent*/, unsigned /*position*/) { return true; }
LANEWISE_HOST_DEVICE constexpr bool holds(valid_items extent, unsigned position) { return position < extent.count; }

/// How many of the first `capacity` positions hold items.
LANEWISE_HOST_DEVICE constexpr unsigned count_of(whole_tile /*extent*/, unsigned capacity) { return capacity; }
LANEWISE_HOST_DEVICE constexpr unsigned count_of(valid_items extent, unsigned capacity) {
  return extent.count < capacity ? extent.count : capacity;
}

/// The extent of the runs of `length` positions that follow `first`. A run counts if it holds any item.
LANEWISE_HOST_DEVICE constexpr whole_tile runs_from(whole_tile /*extent*/, unsigned /*first*/, unsigned /*length*/) {
  return {};
}
LANEWISE_HOST_DEVICE constexpr valid_items runs_from(valid_items extent, unsigned first, unsigned length) {
  return {extent.count > first ? ((extent.count - first - 1) / length) + 1 : 0};
}

}  // namespace detail
}  // namespace lanewise
