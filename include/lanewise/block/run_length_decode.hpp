#pragma once

// Repeats each run's value as often as its length says. The block first shares its runs, and then decodes as many
// tiles of the result as it likes. The scratch may be used again after a barrier that follows the last of those.

#include <lanewise/block/scan.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/lane/search.hpp>

namespace lanewise {
namespace detail {

template <block_group Block, item T, unsigned Runs, std::integral Offset>
struct run_storage {
  scan_scratch<Block, Offset> scan;
  slots<T, Block::threads * Runs> values;
  slots<Offset, Block::threads * Runs> starts;
};

}  // namespace detail

/// For Runs runs a thread. An Offset must hold the sum of their lengths.
template <block_group Block, item T, unsigned Runs, std::integral Offset = unsigned>
using run_length_scratch = detail::run_storage<std::remove_const_t<Block>, T, Runs, Offset>;

/// Runs that lie in a block's scratch.
template <item T, std::integral Offset>
struct shared_runs {
  const T* values;
  const Offset* starts;
  unsigned count;
  Offset size;  ///< How many items they decode to.
};

/// Shares blocked runs by where each starts. The starts begin at 0 and never fall, and the last run ends at `size`.
/// Every thread must call it, with the same size and extent.
template <block_group Block, item T, std::integral Start, unsigned Runs, std::integral Offset,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE shared_runs<T, Offset> share_runs_by_start(Block block, const item_array<T, Runs>& values,
                                                           const item_array<Start, Runs>& starts,
                                                           std::type_identity_t<Offset> size,
                                                           run_length_scratch<Block, T, Runs, Offset>& scratch,
                                                           Extent extent = {}) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Runs; ++i) {
    const unsigned run = position_of(block, values, i);
    if (!detail::holds(extent, run)) continue;
    scratch.values.at[run] = values[i];
    scratch.starts.at[run] = static_cast<Offset>(starts[i]);
  }
  block.sync();  // Every run is written before any is decoded.
  return {scratch.values.at, scratch.starts.at, detail::count_of(extent, Block::threads * Runs),
          detail::holds(extent, 0) ? size : Offset{0}};
}

/// Shares blocked runs by their lengths, any of which may be 0. Every thread must call it, with the same extent.
template <block_group Block, item T, std::integral Length, unsigned Runs, std::integral Offset,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE shared_runs<T, Offset> share_runs(Block block, const item_array<T, Runs>& values,
                                                  const item_array<Length, Runs>& lengths,
                                                  run_length_scratch<Block, T, Runs, Offset>& scratch,
                                                  Extent extent = {}) {
  const auto widened =
      lanewise::transform(block, lengths, [](Length each) { return static_cast<Offset>(each); }, extent);
  const auto starts = lanewise::exclusive_scan(block, widened, plus<Offset>{}, scratch.scan, Offset{0}, extent);
  return lanewise::share_runs_by_start(block, values, starts.items, starts.total, scratch, extent);
}

/// `offsets` says how far into its run each item lies.
template <item T, unsigned Count, std::integral Offset>
struct decoded_items {
  item_array<T, Count> items;
  item_array<Offset, Count> offsets;
};

/// The tile of blocked items that begins at position `first` of the result. Those from `runs.size` on are unspecified.
/// It is no collective.
template <unsigned Count, block_group Block, item T, std::integral Offset>
LANEWISE_DEVICE decoded_items<T, Count, Offset> run_length_decode(Block block, const shared_runs<T, Offset>& runs,
                                                                  std::type_identity_t<Offset> first = 0) {
  const auto end_of = [&](unsigned run) { return run + 1 < runs.count ? runs.starts[run + 1] : runs.size; };
  const std::uint64_t left = first < runs.size ? static_cast<std::uint64_t>(runs.size - first) : 0;
  decoded_items<T, Count, Offset> decoded;
  unsigned run = 0;
  Offset start = 0;
  Offset end = 0;
  T value = detail::blank<T>();
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned ahead = (block.rank() * Count) + i;
    const Offset position = ahead < left ? static_cast<Offset>(first + static_cast<Offset>(ahead)) : start;
    if (ahead < left && position >= end) {
      // After the first item, only empty runs call for a search.
      if (i > 0) end = end_of(++run);
      if (position >= end) {
        run =
            detail::first_failing(run + 1, runs.count, [&](unsigned later) { return runs.starts[later] <= position; }) -
            1;
        end = end_of(run);
      }
      start = runs.starts[run];
      value = runs.values[run];
    }
    decoded.items[i] = value;
    decoded.offsets[i] = static_cast<Offset>(position - start);
  }
  return decoded;
}

}  // namespace lanewise
