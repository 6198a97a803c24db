#pragma once

// Every thread of the block must call these, with the same start and extent. Results past the extent are unspecified.
// The scratch may be used again after a barrier.
//
// `start` is what comes before the tile: `no_prefix{}`, an initial value, or a prefix source. A source is a function
// that the first wave calls once with the tile's total, unless the tile is empty. It returns an item or an
// optional_item, and lane 0's answer counts.

#include <lanewise/block/run_prefixes.hpp>

#include <cstdint>

namespace lanewise {

enum class block_scan_algorithm : std::uint8_t {
  using_warp_scan,   ///< Blocked or warp-striped items; one item of scratch a wave.
  reduce_then_scan,  ///< Blocked items; fewer operator calls, but one item of scratch a thread and one more barrier.
  default_algorithm = using_warp_scan,
};

namespace detail {

template <block_group Block, item T, block_scan_algorithm Algorithm>
struct scan_storage {
  std::conditional_t<Algorithm == block_scan_algorithm::using_warp_scan, wave_slots<T, Block>,
                     slots<T, raking_places<Block>>>
      totals;
  slots<optional_item<T>, 1> prefix;
};

}  // namespace detail

template <block_group Block, item T, block_scan_algorithm Algorithm = block_scan_algorithm::default_algorithm>
using scan_scratch = detail::scan_storage<std::remove_const_t<Block>, T, Algorithm>;

/// `total` combines the tile's items, without the start. Every thread gets it.
template <item T, unsigned Count, arrangement Arrangement>
struct scanned_items {
  item_array<T, Count, Arrangement> items;
  T total;
};

template <item T>
struct scanned_item {
  T item;
  T total;
};

namespace detail {

template <class Start, class T>
concept prefix_source = !std::same_as<std::remove_cv_t<Start>, T> && call_converts_to<void, Start, T>;

/// A start that always gives a value, as an exclusive scan needs for its first item.
template <class Start, class T>
concept exclusive_start = (converts_to<Start, T> && !std::same_as<Start, no_prefix>) || call_converts_to<T, Start, T>;

template <class Start, class T>
concept inclusive_start = fixed_start<Start, T> || fixed_start<call_result_t<Start, T>, T>;

enum class scan_kind : std::uint8_t { inclusive, exclusive };

template <block_group Block, item T, class Start, tile_extent Extent>
LANEWISE_DEVICE optional_item<T> tile_prefix(Block block, Start& start, const T& total, optional_item<T>& shared,
                                             Extent extent) {
  if constexpr (prefix_source<Start, T>) {
    if (!holds(extent, 0)) return as_prefix<T>(no_prefix{});
    if (block.wave_rank() == 0) {
      const optional_item<T> answer = as_prefix<T>(start(total));
      // Field by field: clang may copy the whole in one access of an odd size, for which it calls no hook.
      if (block.rank() == 0) {
        shared.value = answer.value;
        shared.present = answer.present;
      }
    }
    block.sync();  // The source's answer, and all that it acquired, reach the other threads.
    return {shared.value, exclusive_start<Start, T> || shared.present};
  } else {
    return as_prefix<T>(start);
  }
}

/// Scans each run on from `before`. The first item is replaced by that, if it is not set.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, class Op, tile_extent Extent>
LANEWISE_DEVICE void scan_runs(Block block, item_array<T, Count, Arrangement>& items, Op& op,
                               const optional_item<T>& before, bool first_is_set, Extent extent) {
  using runs = layout<Block, Count, Arrangement>;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (!runs::holds_item(block, extent, i)) continue;
    if (i % runs::run != 0) {
      items[i] = detail::combine(op, items[i - 1], items[i]);
    } else {
      items[i] = i > 0 || first_is_set ? detail::combine(op, before, items[i]) : before.value;
    }
  }
}

template <scan_kind Kind, block_group Block, item T, unsigned Count, arrangement Arrangement, class Op,
          block_scan_algorithm Algorithm, class Start, tile_extent Extent>
LANEWISE_DEVICE scanned_items<T, Count, Arrangement> scan_block(Block block, item_array<T, Count, Arrangement> items,
                                                                Op& op, scan_scratch<Block, T, Algorithm>& scratch,
                                                                Start& start, Extent extent) {
  using runs = layout<Block, Count, Arrangement>;
  const auto totals = run_totals(block, items, op, extent);
  keep_packed(items);

  // What precedes a run goes into its first item, so that it takes no registers while the tile waits for its prefix.
  // An exclusive scan has no more use for a run's last item: it moves the others up, and is then an inclusive one.
  bool first_is_set = Kind == scan_kind::inclusive;
  const auto seed = [&](unsigned row, const optional_item<T>& before) {
    const unsigned first = row * runs::run;
    if constexpr (Kind == scan_kind::inclusive) {
      items[first] = detail::combine(op, before, items[first]);
    } else {
      LANEWISE_UNROLL
      for (unsigned i = runs::run - 1; i > 0; --i) items[first + i] = items[first + i - 1];
      items[first] = before.value;
      if (row == 0) first_is_set = before.present;
    }
  };
  const thread_prefix<T> in_tile = [&] {
    if constexpr (Algorithm == block_scan_algorithm::using_warp_scan) {
      return prefixes_by_warp_scan<runs>(block, totals, op, scratch.totals, extent, seed);
    } else {
      static_assert(runs::rows == 1, "reduce_then_scan takes blocked items");
      return prefixes_by_raking<runs>(block, totals, op, scratch.totals, extent, seed);
    }
  }();
  keep_packed(items);

  const optional_item<T> before_tile = tile_prefix(block, start, in_tile.tile_total, scratch.prefix.at[0], extent);
  if (runs::holds_item(block, extent, 0)) {
    scan_runs(block, items, op, detail::combine(op, before_tile, in_tile.before), first_is_set, extent);
  }
  keep_packed(items);
  return {items, in_tile.tile_total};
}

}  // namespace detail

/// Replaces each item by the combination of the start and all items up to and including it.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, associative_operator<T> Op,
          block_scan_algorithm Algorithm, class Start = no_prefix, tile_extent Extent = whole_tile>
  requires detail::inclusive_start<std::remove_cvref_t<Start>, T>
LANEWISE_DEVICE scanned_items<T, Count, Arrangement> inclusive_scan(Block block,
                                                                    const item_array<T, Count, Arrangement>& items,
                                                                    Op op, scan_scratch<Block, T, Algorithm>& scratch,
                                                                    Start&& start = {}, Extent extent = {}) {
  return detail::scan_block<detail::scan_kind::inclusive>(block, items, op, scratch, start, extent);
}

/// Replaces each item by the combination of the start and all items before it.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, associative_operator<T> Op,
          block_scan_algorithm Algorithm, class Start, tile_extent Extent = whole_tile>
  requires detail::exclusive_start<std::remove_cvref_t<Start>, T>
LANEWISE_DEVICE scanned_items<T, Count, Arrangement> exclusive_scan(Block block,
                                                                    const item_array<T, Count, Arrangement>& items,
                                                                    Op op, scan_scratch<Block, T, Algorithm>& scratch,
                                                                    Start&& start, Extent extent = {}) {
  return detail::scan_block<detail::scan_kind::exclusive>(block, items, op, scratch, start, extent);
}

/// With one item a thread.
template <block_group Block, item T, associative_operator<T> Op, block_scan_algorithm Algorithm,
          class Start = no_prefix, tile_extent Extent = whole_tile>
  requires detail::inclusive_start<std::remove_cvref_t<Start>, T>
LANEWISE_DEVICE scanned_item<T> inclusive_scan(Block block, const T& value, Op op,
                                               scan_scratch<Block, T, Algorithm>& scratch, Start&& start = {},
                                               Extent extent = {}) {
  const auto scanned = lanewise::inclusive_scan(block, item_array<T, 1>(value), op, scratch, start, extent);
  return {scanned.items[0], scanned.total};
}

template <block_group Block, item T, associative_operator<T> Op, block_scan_algorithm Algorithm, class Start,
          tile_extent Extent = whole_tile>
  requires detail::exclusive_start<std::remove_cvref_t<Start>, T>
LANEWISE_DEVICE scanned_item<T> exclusive_scan(Block block, const T& value, Op op,
                                               scan_scratch<Block, T, Algorithm>& scratch, Start&& start,
                                               Extent extent = {}) {
  const auto scanned = lanewise::exclusive_scan(block, item_array<T, 1>(value), op, scratch, start, extent);
  return {scanned.items[0], scanned.total};
}

}  // namespace lanewise
