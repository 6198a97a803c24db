#pragma once

// One tile's share of a radix pass: rank it, sort it in shared memory, and write each digit's run where it belongs.

#include <lanewise/device/detail/sort/columns.hpp>
#include <lanewise/device/detail/tuning.hpp>

namespace lanewise::detail {

/// Room for one of the tuning's slices of a tile.
template <unsigned Wave, tuning Tuning, class Key, class Value>
using tuned_sort_scratch =
    sort_scratch<block<Wave, Tuning.threads>, Key, Tuning.slice_items(), Value, Tuning.radix_bits, Tuning.rank>;

template <unsigned Wave, tuning Tuning, class Key, class Value>
struct distribute_scratch {
  tuned_sort_scratch<Wave, Tuning, Key, Value> tile;
  /// For each digit, what takes a position in the sorted tile to its place in the output.
  std::size_t shifts[1U << Tuning.radix_bits];
};

/// Moves a column to its ranks through shared memory, a slice at a time. `staged(slice)` runs just before each slice is
/// read, and `emit(i, item)` takes the caller's i-th striped item.
template <tuning Tuning, block_group Block, item T, unsigned Count, arrangement From, tile_extent Extent, class Staged,
          class Emit>
LANEWISE_DEVICE void sort_through(Block block, const item_array<T, Count, From>& items,
                                  item_array<std::uint16_t, Count, From>& ranks, Extent extent, T* shared,
                                  Staged staged, Emit emit) {
  using written = layout<Block, Count, striped>;
  constexpr unsigned slice_items = Tuning.slice_items();
  constexpr unsigned slice_size = slice_items * Block::threads;
  LANEWISE_UNROLL
  for (unsigned slice = 0; slice < Tuning.slices; ++slice) {
    block.sync();  // The counters, or the slice before, are read before this slice takes their place.
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      const unsigned place = ranks[i] - (slice * slice_size);
      if (layout<Block, Count, From>::holds_item(block, extent, i) && (Tuning.slices == 1 || place < slice_size))
        shared[place] = items[i];
    }
    keep_packed(ranks);
    staged(slice);
    block.sync();  // The slice, and what `staged` wrote, are written before they are read.
    LANEWISE_UNROLL
    for (unsigned step = 0; step < slice_items; ++step) {
      const unsigned i = (slice * slice_items) + step;
      if (i < Count && written::holds_item(block, extent, i)) emit(i, shared[written::position(block, step)]);
    }
  }
}

/// The owner of each digit calls `on_count(digit, count)` early, and later `place_of(digit, count)` for where the
/// tile's keys of that digit begin in the target. `stable` is rank_keys'. The scratch may be used again after a
/// barrier.
template <unsigned Wave, tuning Tuning, class Key, class Value, tile_extent Extent, class OnCount, class PlaceOf>
LANEWISE_DEVICE void distribute_tile(const item_array<Key, Tuning.items, rank_arrangement<Tuning.rank>>& keys,
                                     const source_columns<Key, Value>& tile, const target_columns<Key, Value>& target,
                                     const radix_digit<Key>& digit_of,
                                     distribute_scratch<Wave, Tuning, Key, Value>& scratch, Extent extent,
                                     OnCount on_count, PlaceOf place_of, bool stable = true) {
  constexpr unsigned count = Tuning.items;
  using block_type = block<Wave, Tuning.threads>;
  using ranked_as = rank_arrangement<Tuning.rank>;
  using written = layout<block_type, count, striped>;
  const block_type block;

  auto ranked = rank_keys(block, keys, digit_of, scratch.tile.rank, extent, on_count, stable);
  const auto destination = [&](unsigned i, unsigned digit) {
    return scratch.shifts[digit] + written::first(block) + written::offset(block, i);
  };

  [[maybe_unused]] item_array<Value, count, ranked_as> values;
  auto digits = zeros<std::uint8_t, count, striped>();
  const auto keys_staged = [&](unsigned slice) {
    // The values travel as soon as the keys have left their registers.
    if constexpr (has_values<Value>) {
      if (slice + 1 == Tuning.slices) values = lanewise::load<count, ranked_as>(block, tile.values, extent);
    }
    if (slice > 0) return;
    for_own_digits<1U << Tuning.radix_bits>(block, [&](unsigned slot, unsigned digit) {
      scratch.shifts[digit] = place_of(digit, ranked.counts[slot]) - ranked.starts[slot];
    });
  };
  sort_through<Tuning>(block, keys, ranked.ranks, extent, scratch.tile.keys.unpadded(), keys_staged,
                       [&](unsigned i, const Key key) {
                         const unsigned digit = digit_of(key);
                         target.keys[destination(i, digit)] = key;
                         digits[i] = static_cast<std::uint8_t>(digit);
                         if (has_values<Value> && i % 4 == 3) keep_word_packed(&digits[i - 3]);
                       });
  if constexpr (has_values<Value>) {
    sort_through<Tuning>(
        block, values, ranked.ranks, extent, scratch.tile.values.unpadded(), [](unsigned /*slice*/) {},
        [&](unsigned i, const Value& value) { target.values[destination(i, digits[i])] = value; });
  }
}

}  // namespace lanewise::detail
