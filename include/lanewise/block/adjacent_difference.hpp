#pragma once

// Combines each item with its neighbour. Every thread of the block must call these, with the same extent. They take
// blocked or warp-striped items. The scratch may be used again after a barrier.

#include <lanewise/block/discontinuity.hpp>

namespace lanewise {

template <block_group Block, item T>
using difference_scratch = discontinuity_scratch<Block, T>;

namespace detail {

template <class Op, class T>
using difference_result = std::remove_cvref_t<call_result_t<Op, T, T>>;

/// An item with no neighbour is copied, so it must convert to the operator's result.
template <class Op, class T>
concept difference_operator = item<difference_result<Op, T>> && converts_to<T, difference_result<Op, T>>;

template <item T, class Op>
LANEWISE_DEVICE difference_result<Op, T> subtract(Op& op, const T& own, const optional_item<T>& neighbour) {
  return neighbour.present ? op(own, neighbour.value) : static_cast<difference_result<Op, T>>(own);
}

}  // namespace detail

/// Replaces each item by `op(item, previous)`. `predecessor` is the item before the tile, an optional_item or
/// `no_neighbour{}`; thread 0's counts. Without one, the first item is copied.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, detail::difference_operator<T> Op,
          detail::fixed_start<T> Predecessor = no_neighbour, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::difference_result<Op, T>, Count, Arrangement> subtract_left(
    Block block, const item_array<T, Count, Arrangement>& items, Op op, difference_scratch<Block, T>& scratch,
    const Predecessor& predecessor = {}, Extent extent = {}) {
  using runs = detail::layout<Block, Count, Arrangement>;
  using result = detail::difference_result<Op, T>;
  constexpr auto before = detail::side::before;
  const auto neighbours =
      detail::run_neighbours<before>(block, items, detail::wave_neighbour<before>(block, items, scratch));
  item_array<result, Count, Arrangement> differences;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    optional_item<T> previous{i % runs::run > 0 ? items[i - 1] : neighbours.at[i / runs::run], true};
    if (i == 0 && block.rank() == 0) previous = detail::as_prefix<T>(predecessor);
    differences[i] =
        runs::holds_item(block, extent, i) ? detail::subtract(op, items[i], previous) : detail::blank<result>();
  }
  return differences;
}

/// Replaces each item by `op(item, next)`. `successor` is the item after the extent, an optional_item or
/// `no_neighbour{}`; that of the thread with the last item counts. Without one, the last item is copied.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, detail::difference_operator<T> Op,
          detail::fixed_start<T> Successor = no_neighbour, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::difference_result<Op, T>, Count, Arrangement> subtract_right(
    Block block, const item_array<T, Count, Arrangement>& items, Op op, difference_scratch<Block, T>& scratch,
    const Successor& successor = {}, Extent extent = {}) {
  using runs = detail::layout<Block, Count, Arrangement>;
  using result = detail::difference_result<Op, T>;
  constexpr auto after = detail::side::after;
  const auto neighbours =
      detail::run_neighbours<after>(block, items, detail::wave_neighbour<after>(block, items, scratch));
  const unsigned end = detail::count_of(extent, Block::threads * Count);
  item_array<result, Count, Arrangement> differences;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    optional_item<T> next{(i + 1) % runs::run > 0 ? items[i + 1] : neighbours.at[i / runs::run], true};
    if (runs::position(block, i) + 1 == end) next = detail::as_prefix<T>(successor);
    differences[i] =
        runs::holds_item(block, extent, i) ? detail::subtract(op, items[i], next) : detail::blank<result>();
  }
  return differences;
}

}  // namespace lanewise
