#pragma once

// The middle of a block scan: from each run's total to what precedes that run in the tile. There are two methods. Each
// returns what precedes all of a thread's runs, and calls `seed(row, before)` with what lies between that and a run.

#include <lanewise/block/layout.hpp>
#include <lanewise/warp/scan.hpp>

namespace lanewise::detail {

/// An item for each wave. ptxas loads three words as four, and compute-sanitizer would see a race if the fourth were
/// another variable's.
template <class T, block_group Block>
using wave_slots = slots<T, Block::waves + (Block::waves % 4 == 3 && sizeof(T) <= sizeof(std::uint64_t) ? 1 : 0)>;

template <item T>
struct thread_prefix {
  optional_item<T> before;
  T tile_total;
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
      if (runs::holds_item(block, extent, (row * runs::run) + i))
        total = detail::combine(op, total, items[(row * runs::run) + i]);
    }
    totals.at[row] = total;
  }
  return totals;
}

/// What precedes the caller's wave. A thread folds a few totals itself, and a wave scans many.
template <class Runs, block_group Block, item T, class Op, tile_extent Extent>
LANEWISE_DEVICE thread_prefix<T> across_waves(Block block, const wave_slots<T, Block>& totals, Op& op, Extent extent) {
  if constexpr (Block::waves > 16 && Block::threads % Block::wave_size == 0) {
    const auto wave = block.wave();
    const valid_items held{count_of(runs_from(extent, 0, Runs::wave_start(1)), Block::waves)};
    const T scanned = lanewise::inclusive_scan(wave, totals.at[wave.rank() < held.count ? wave.rank() : 0], op, held);
    const unsigned own = block.wave_rank();
    return {{shuffle(wave, scanned, own > 0 ? own - 1 : 0), own > 0 && own < held.count},
            last_valid(wave, scanned, held)};
  } else {
    thread_prefix<T> found{as_prefix<T>(no_prefix{}), totals.at[0]};
    for (unsigned other = 1; other < Block::waves && holds(extent, Runs::wave_start(other)); ++other) {
      if (other == block.wave_rank()) found.before = {found.tile_total, true};
      found.tile_total = detail::combine(op, found.tile_total, totals.at[other]);
    }
    return found;
  }
}

/// Each wave scans its rows, and the waves share their totals. One barrier.
template <class Runs, block_group Block, item T, class Op, tile_extent Extent, class Seed>
LANEWISE_DEVICE thread_prefix<T> prefixes_by_warp_scan(Block block, const slots<T, Runs::rows>& totals, Op& op,
                                                       wave_slots<T, Block>& wave_totals, Extent extent, Seed seed) {
  // Then the last lane can share the wave's total as it is, and the others need no shuffle to learn it.
  constexpr bool last_lane_shares = Runs::rows == 1 && Block::waves > 1 && std::same_as<Extent, whole_tile>;
  const auto wave = block.wave();
  optional_item<T> earlier_rows = as_prefix<T>(no_prefix{});
  LANEWISE_UNROLL
  for (unsigned row = 0; row < Runs::rows; ++row) {
    const auto lanes = runs_from(extent, Runs::row_start(block, row), Runs::run);
    const T scanned = lanewise::inclusive_scan(wave, totals.at[row], op, lanes);
    const optional_item<T> lower_lanes = of_lower_lanes<Op>(wave, totals.at[row], scanned);
    if (holds(lanes, wave.rank())) seed(row, detail::combine(op, earlier_rows, lower_lanes));
    const T row_total = last_lane_shares ? scanned : last_valid(wave, scanned, lanes);
    // Rows after an empty one are empty too, so they never use the blank that an empty first row leaves here.
    earlier_rows = {holds(lanes, 0) ? detail::combine(op, earlier_rows, row_total) : earlier_rows.value, true};
  }
  thread_prefix<T> found{as_prefix<T>(no_prefix{}), earlier_rows.value};
  if constexpr (Block::waves > 1) {
    if (wave.rank() == (last_lane_shares ? wave.size() - 1 : 0)) wave_totals.at[block.wave_rank()] = earlier_rows.value;
    block.sync();  // Every wave's total is written before any is read.
    found = across_waves<Runs>(block, wave_totals, op, extent);
  }
  return found;
}

/// A raking lane's stretch of totals takes an odd number of places, which keeps the lanes on different banks.
template <block_group Block>
inline constexpr unsigned raking_stride = Block::waves | 1U;

/// The tile's total follows the threads' places.
template <block_group Block>
inline constexpr unsigned raking_places = Block::waves + 1 + (Block::threads - 1) / Block::waves * raking_stride<Block>;

/// The first wave scans all threads' totals in shared memory, a stretch for each lane. Two barriers. After the second,
/// a thread reads no other's place, so a further scan may follow at once. Programs written for CUB rely on that.
template <class Runs, block_group Block, item T, class Op, tile_extent Extent, class Seed>
LANEWISE_DEVICE thread_prefix<T> prefixes_by_raking(Block block, const slots<T, 1>& totals, Op& op,
                                                    slots<T, raking_places<Block>>& scanned, Extent extent, Seed seed) {
  constexpr unsigned stretch = Block::waves;
  constexpr bool all_rake = std::same_as<Extent, whole_tile> && Block::threads % Block::wave_size == 0;
  const auto place = [](unsigned thread) { return (thread / stretch * raking_stride<Block>)+(thread % stretch); };
  const unsigned holders = count_of(runs_from(extent, 0, Runs::run), Block::threads);
  scanned.at[place(block.rank())] = totals.at[0];
  block.sync();  // Every total is written before the first wave rakes them.
  if (block.wave_rank() == 0) {
    const auto wave = block.wave();
    const unsigned first = wave.rank() * raking_stride<Block>;
    const unsigned held = all_rake ? stretch : runs_from(valid_items{holders}, wave.rank() * stretch, 1).count;
    T sum = held > 0 ? scanned.at[first] : blank<T>();
    LANEWISE_UNROLL
    for (unsigned i = 1; i < stretch; ++i) {
      if (i < held) sum = detail::combine(op, sum, scanned.at[first + i]);
    }
    const valid_items rakers{all_rake ? wave.size() : runs_from(valid_items{holders}, 0, stretch).count};
    optional_item<T> so_far = of_lower_lanes<Op>(wave, sum, lanewise::inclusive_scan(wave, sum, op, rakers));
    LANEWISE_UNROLL
    for (unsigned i = 0; i < stretch; ++i) {
      if (i >= held) continue;
      const T own = scanned.at[first + i];
      scanned.at[first + i] = so_far.value;
      so_far = {detail::combine(op, so_far, own), true};
    }
    if (wave.rank() == (rakers.count > 0 ? rakers.count - 1 : 0)) scanned.at[raking_places<Block> - 1] = so_far.value;
  }
  block.sync();  // The raked totals are written before their threads read them.
  seed(0, as_prefix<T>(no_prefix{}));
  return {{scanned.at[place(block.rank())], block.rank() > 0}, scanned.at[raking_places<Block> - 1]};
}

}  // namespace lanewise::detail
