#pragma once

// The middle of a block scan: from each run's total to what precedes that run in the tile. There are two methods.

#include <lanewise/block/layout.hpp>
#include <lanewise/warp/scan.hpp>

namespace lanewise::detail {

template <item T, unsigned Rows>
struct run_prefixes {
  slots<optional_prefix<T>, Rows> before;
  T total;
};

/// The total of each of the caller's runs, as far as the extent goes.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, class Op, tile_extent Extent>
LANEWISE_DEVICE auto run_totals(Block block, const item_array<T, Count, Arrangement>& items, Op& op, Extent extent) {
  static_assert(Count == 1 || !std::same_as<Arrangement, striped>,
                "striped items cannot be combined in order: load or exchange them as blocked or warp_striped");
  using runs = layout<Block, Count, Arrangement>;
  slots<T, runs::rows> totals;
  LANEWISE_UNROLL
  for (unsigned row = 0; row < runs::rows; ++row) {
    T total = items[row * runs::run];
    LANEWISE_UNROLL
    for (unsigned i = 1; i < runs::run; ++i) {
      if (holds(extent, runs::run_start(block, row) + i)) total = combine(op, total, items[(row * runs::run) + i]);
    }
    totals.at[row] = total;
  }
  return totals;
}

/// Each wave scans its rows, and the waves share their totals. One barrier.
template <class Runs, block_group Block, item T, class Op, tile_extent Extent>
LANEWISE_DEVICE run_prefixes<T, Runs::rows> prefixes_by_warp_scan(Block block, const slots<T, Runs::rows>& totals,
                                                                  Op& op, slots<T, Block::waves>& wave_totals,
                                                                  Extent extent) {
  const auto wave = block.wave();
  run_prefixes<T, Runs::rows> found{.before = {}, .total = blank<T>()};
  optional_prefix<T> earlier_rows = as_prefix<T>(no_prefix{});
  LANEWISE_UNROLL
  for (unsigned row = 0; row < Runs::rows; ++row) {
    const auto lanes = runs_from(extent, Runs::row_start(block, row), Runs::run);
    const T scanned = lanewise::inclusive_scan(wave, totals.at[row], op, lanes);
    const optional_prefix<T> lower_lanes{shuffle_up(wave, scanned, 1), wave.rank() > 0 && holds(lanes, wave.rank())};
    found.before.at[row] = combine(op, earlier_rows, lower_lanes);
    earlier_rows = combine(op, earlier_rows, optional_prefix<T>{last_valid(wave, scanned, lanes), holds(lanes, 0)});
  }
  if constexpr (Block::waves == 1) {
    found.total = earlier_rows.value;
  } else {
    if (wave.rank() == 0) wave_totals.at[block.wave_rank()] = earlier_rows.value;
    block.sync();  // Every wave's total is written before any is read.
    optional_prefix<T> earlier_waves = as_prefix<T>(no_prefix{});
    found.total = wave_totals.at[0];
    for (unsigned other = 1; other < Block::waves; ++other) {
      if (!holds(extent, Runs::wave_start(other))) break;
      if (other == block.wave_rank()) earlier_waves = {found.total, true};
      found.total = combine(op, found.total, wave_totals.at[other]);
    }
    LANEWISE_UNROLL
    for (optional_prefix<T>& before : found.before.at) before = combine(op, earlier_waves, before);
  }
  return found;
}

/// The first wave scans all threads' totals in shared memory, a stretch for each lane. Two barriers.
template <class Runs, block_group Block, item T, class Op, tile_extent Extent>
LANEWISE_DEVICE run_prefixes<T, 1> prefixes_by_raking(Block block, const slots<T, 1>& totals, Op& op,
                                                      slots<T, Block::threads>& scanned, Extent extent) {
  constexpr unsigned stretch = Block::waves;
  const unsigned holders = count_of(runs_from(extent, 0, Runs::run), Block::threads);
  scanned.at[block.rank()] = totals.at[0];
  block.sync();  // Every total is written before the first wave rakes them.
  if (block.wave_rank() == 0) {
    const auto wave = block.wave();
    const unsigned first = wave.rank() * stretch;
    const unsigned end = first + stretch < holders ? first + stretch : holders;
    for (unsigned i = first + 1; i < end; ++i) scanned.at[i] = combine(op, scanned.at[i - 1], scanned.at[i]);
    const T mine = first < end ? scanned.at[end - 1] : blank<T>();
    const valid_items rakers = runs_from(valid_items{holders}, 0, stretch);
    const T lower_lanes = shuffle_up(wave, lanewise::inclusive_scan(wave, mine, op, rakers), 1);
    for (unsigned i = first; first > 0 && i < end; ++i) scanned.at[i] = combine(op, lower_lanes, scanned.at[i]);
  }
  block.sync();  // The raked totals are written before their threads read them.
  run_prefixes<T, 1> found{.before = {}, .total = scanned.at[holders > 0 ? holders - 1 : 0]};
  found.before.at[0] = block.rank() > 0 ? as_prefix<T>(scanned.at[block.rank() - 1]) : as_prefix<T>(no_prefix{});
  return found;
}

}  // namespace lanewise::detail
