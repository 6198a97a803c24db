#pragma once

// Every thread of the block must call these, with the same extent. The scratch may be used again after a barrier.

#include <lanewise/block/run_prefixes.hpp>
#include <lanewise/warp/reduce.hpp>

namespace lanewise {

namespace detail {

template <block_group Block, item T>
struct reduce_storage {
  wave_slots<T, Block> totals;
};

/// Gives every thread the combination of the totals that the waves' first lanes hold.
template <unsigned Count, block_group Block, item T, class Op, tile_extent Extent>
LANEWISE_DEVICE T combine_waves(Block block, const T& wave_total, Op& op, reduce_storage<Block, T>& scratch,
                                Extent extent) {
  if (block.wave().rank() == 0) scratch.totals.at[block.wave_rank()] = wave_total;
  block.sync();  // Every wave's total is written before any is read.
  T total = scratch.totals.at[0];
  for (unsigned other = 1; other < Block::waves && holds(extent, other * Block::wave_size * Count); ++other) {
    total = detail::combine(op, total, scratch.totals.at[other]);
  }
  return total;
}

}  // namespace detail

template <block_group Block, item T>
using reduce_scratch = detail::reduce_storage<std::remove_const_t<Block>, T>;

/// Combines a tile's blocked or warp-striped items in order, and gives every thread the result. That of an empty
/// tile is unspecified.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, associative_operator<T> Op,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE T reduce(Block block, const item_array<T, Count, Arrangement>& items, Op op,
                         reduce_scratch<Block, T>& scratch, Extent extent = {}) {
  using runs = detail::layout<Block, Count, Arrangement>;
  const auto wave = block.wave();
  const auto totals = detail::run_totals(block, items, op, extent);
  optional_item<T> rows = detail::as_prefix<T>(no_prefix{});
  LANEWISE_UNROLL
  for (unsigned row = 0; row < runs::rows; ++row) {
    const auto lanes = detail::runs_from(extent, runs::row_start(block, row), runs::run);
    const optional_item<T> row_total{lanewise::reduce(wave, totals.at[row], op, lanes), detail::holds(lanes, 0)};
    rows = detail::combine(op, rows, row_total);
  }
  if constexpr (Block::waves == 1) {
    return rows.value;
  } else {
    return detail::combine_waves<Count>(block, rows.value, op, scratch, extent);
  }
}

/// With one item a thread. Given `valid_items`, the block may be launched with fewer threads than its type names, as
/// long as those that hold items exist.
template <block_group Block, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T reduce(Block block, const T& value, Op op, reduce_scratch<Block, T>& scratch, Extent extent = {}) {
  if constexpr (std::same_as<Extent, whole_tile>) {
    return lanewise::reduce(block, item_array<T, 1>(value), op, scratch, extent);
  } else {
    // Lanes with no item may not exist, so no shuffle names them.
    constexpr unsigned wave = Block::wave_size;
    const valid_items held{detail::count_of(extent, Block::threads)};
    const unsigned lanes = detail::runs_from(held, block.wave_rank() * wave, 1).count;
    T total = value;
    if (lanes >= wave) {
      total = lanewise::reduce(warp<wave>{}, value, op);
    } else if (block.rank() < held.count) {
      total = lanewise::reduce(ragged_wave<wave>{lanes}, value, op);
    }
    return detail::combine_waves<1>(block, total, op, scratch, held);
  }
}

/// The same where only thread 0 needs the result, which saves work. The others' results are unspecified.
template <block_group Block, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T reduce_to_first(Block block, T value, Op op, reduce_scratch<Block, T>& scratch, Extent extent = {}) {
  constexpr unsigned wave = Block::wave_size;
  constexpr bool whole_waves = std::same_as<Extent, whole_tile> && Block::threads % wave == 0;
  const valid_items held{detail::count_of(extent, Block::threads)};
  const unsigned lanes = whole_waves ? wave : detail::runs_from(held, block.wave_rank() * wave, 1).count;
  const unsigned lane = warp<wave>{}.rank();
  if (lanes >= wave) {
    value = detail::reduce_to_last(warp<wave>{}, value, op);
  } else if (lane < lanes) {
    value = lanewise::inclusive_scan(ragged_wave<wave>{lanes}, value, op);
  }
  if (lane + 1 == (lanes < wave ? lanes : wave)) scratch.totals.at[block.wave_rank()] = value;
  block.sync();  // Every wave's total is written before thread 0 reads it.
  if (block.rank() == 0 && held.count > 0) {
    value = scratch.totals.at[0];
    LANEWISE_UNROLL
    for (unsigned other = 1; other < Block::waves; ++other) {
      if (other * wave < held.count) value = detail::combine(op, value, scratch.totals.at[other]);
    }
  }
  return value;
}

}  // namespace lanewise
