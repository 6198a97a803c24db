#pragma once

// A scan of one tile that starts anew at each head. The operator never meets items of two segments.

#include <lanewise/block/run_prefixes.hpp>
#include <lanewise/lane/bit_set.hpp>
#include <lanewise/lane/prefix.hpp>
#include <lanewise/warp/segmented.hpp>
#include <lanewise/warp/vote.hpp>

namespace lanewise::detail {

template <block_group Block, item T>
struct segmented_tile_scratch {
  wave_slots<T, Block> totals;
  wave_slots<unsigned, Block> has_head;
};

template <block_group Block, item T, unsigned Count, arrangement Arrangement, tile_extent Extent>
class segmented_tile {
  using runs = layout<Block, Count, Arrangement>;
  using items_type = item_array<T, Count, Arrangement>;

 public:
  /// Finds what precedes each of the caller's runs in its segment. No head may lie past the extent. Every thread must
  /// take part. The scratch may be used again after a barrier.
  template <class Op>
  LANEWISE_DEVICE segmented_tile(Block block, const items_type& items, const bit_set<Count>& heads, Op& op,
                                 segmented_tile_scratch<Block, T>& scratch, Extent extent)
      : extent_(extent) {
    LANEWISE_UNROLL
    for (unsigned row = 0; row < runs::rows; ++row) add_row(block, row, items, heads, op);
    if constexpr (Block::waves > 1) add_other_waves(block, op, scratch);
  }

  /// Combines the items from the tile's last head on, or all of them if it has none.
  LANEWISE_DEVICE const T& total() const { return total_; }
  LANEWISE_DEVICE bool has_head() const { return has_head_; }

  /// Calls `visit(i, previous, inclusive)` for each of the caller's items, with the scan's results for the item before
  /// it and for itself. `before_tile` is the result for the item before the tile.
  template <class Op, class Visit>
  LANEWISE_DEVICE void scan(Block block, const items_type& items, const bit_set<Count>& heads, Op& op,
                            const optional_item<T>& before_tile, Visit visit) const {
    if (!runs::holds_item(block, extent_, 0)) return;
    const optional_item<T> before_wave =
        head_in_earlier_waves_ ? earlier_waves_ : detail::combine(op, before_tile, earlier_waves_);
    optional_item<T> previous = before_wave;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      if (!runs::holds_item(block, extent_, i)) continue;
      if (const unsigned row = i / runs::run; i % runs::run == 0 && (row > 0 || block.wave().rank() > 0)) {
        previous = {follows_head_[row] ? in_wave_.at[row] : detail::combine(op, before_wave, in_wave_.at[row]), true};
      }
      const T inclusive = heads[i] ? items[i] : detail::combine(op, previous, items[i]);
      visit(i, previous, inclusive);
      previous = {inclusive, true};
    }
  }

 private:
  template <class Op>
  LANEWISE_DEVICE void add_row(Block block, unsigned row, const items_type& items, const bit_set<Count>& heads,
                               Op& op) {
    const auto wave = block.wave();
    const unsigned first = row * runs::run;
    T tail = items[first];
    bool run_has_head = heads[first];
    LANEWISE_UNROLL
    for (unsigned i = first + 1; i < first + runs::run; ++i) {
      if (runs::holds_item(block, extent_, i)) tail = heads[i] ? items[i] : detail::combine(op, tail, items[i]);
      run_has_head |= heads[i];
    }
    const auto lanes = runs_from(extent_, runs::row_start(block, row), runs::run);
    const auto head_lanes = ballot(wave, run_has_head);
    const auto own_and_lower = head_lanes & lowest_lanes<Block::wave_size>(wave.rank() + 1);
    T scanned = scan_from(wave, highest_lane(own_and_lower | 1U), tail, op, lanes);
    if (row > 0 && own_and_lower == 0 && holds(lanes, wave.rank())) scanned = detail::combine(op, total_, scanned);
    in_wave_.at[row] = detail::blend(wave.rank() == 0, total_, shuffle_up(wave, scanned, 1));
    if (has_head_ || count_lanes_below(wave, head_lanes) > 0) follows_head_.set(row);
    const T last = last_valid(wave, scanned, lanes);
    if (holds(lanes, 0)) total_ = last;
    has_head_ |= head_lanes != 0;
  }

  template <class Op>
  LANEWISE_DEVICE void add_other_waves(Block block, Op& op, segmented_tile_scratch<Block, T>& scratch) {
    if (block.wave().rank() == 0) {
      scratch.totals.at[block.wave_rank()] = total_;
      scratch.has_head.at[block.wave_rank()] = has_head_ ? 1 : 0;
    }
    block.sync();  // Every wave's total is written before any is read.
    total_ = scratch.totals.at[0];
    has_head_ = scratch.has_head.at[0] != 0;
    for (unsigned other = 1; other < Block::waves && holds(extent_, runs::wave_start(other)); ++other) {
      if (other == block.wave_rank()) {
        earlier_waves_ = {total_, true};
        head_in_earlier_waves_ = has_head_;
      }
      const bool restarts = scratch.has_head.at[other] != 0;
      const T next = scratch.totals.at[other];
      total_ = restarts ? next : detail::combine(op, total_, next);
      has_head_ |= restarts;
    }
  }

  slots<T, runs::rows> in_wave_;      ///< For each run, the result for the item before it, were the wave alone.
  bit_set<runs::rows> follows_head_;  ///< Whether a head lies before that run in the wave.
  optional_item<T> earlier_waves_ = as_prefix<T>(no_prefix{});
  bool head_in_earlier_waves_ = false;
  T total_ = blank<T>();
  bool has_head_ = false;
  Extent extent_;
};

}  // namespace lanewise::detail
