#pragma once

// The merge sort of a warp or a block. Each thread sorts its own items, and each round then merges pairs of sorted runs
// through shared memory.
//
// A pair's second run is stored backwards, so the two are read from the ends of their stretch towards the middle. A
// reader that passes the end of one run finds the other's last key. So a merge reads only real keys of its own
// stretch, with one check of bounds for each.

#include <lanewise/lane/merge.hpp>
#include <lanewise/lane/padded_tile.hpp>
#include <lanewise/warp/bitonic.hpp>

namespace lanewise::detail {

/// Wider values stay behind while their positions go through the rounds, and then move once.
template <class Value>
using carried_t = std::conditional_t<(sizeof(Value) > sizeof(unsigned)), unsigned, Value>;

/// A key and its value take turns in one place, so that a wave never writes where another may still read.
template <item Key, item Value>
union merge_cell {
  slots<Key, 1> key;
  slots<Value, 1> value;
};

template <unsigned Threads, item Key, unsigned Count, item Value>
union merge_sort_storage {
  padded_tile<merge_cell<Key, carried_t<Value>>, Threads, Count> cells;
  padded_tile<Value, Threads, Count> values;
};

/// The aligned `span` threads that merge one pair of runs. Within a wave, the rest of the block need not wait for them.
template <class Group, warp_group Wave>
struct merge_team {
  Group group;
  Wave wave;
  unsigned span;

  LANEWISE_DEVICE void sync() const {
    if (span <= Wave::max_size) {
      wave.sync();
    } else {
      group.sync();
    }
  }
};

/// Where a round's two runs lie, and the caller's items among them.
struct run_pair {
  unsigned begin;
  unsigned middle;
  unsigned end;
  unsigned first;
};

/// Calls `write(cell, i)` for each of the caller's items, going from `start` in steps of 1 or -1.
template <unsigned Count, class Tile, tile_extent Extent, class Write>
LANEWISE_DEVICE void write_cells(Tile& tile, unsigned start, int step, Extent held, Write write) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const int offset = step * static_cast<int>(i);
    if constexpr (std::same_as<Extent, whole_tile> && Tile::period % Count == 0) {
      write((&tile.at(start))[offset], i);  // No padding lies among them.
    } else if (holds(held, i)) {
      write(tile.at(start + static_cast<unsigned>(offset)), i);
    }
  }
}

/// Replaces the caller's keys by its share of the merge, and returns the position that each had.
template <bool HasValues, class Tile, item Key, unsigned Count, class Compare, tile_extent Extent>
LANEWISE_DEVICE item_array<unsigned, Count> merge_runs(Tile& tile, const run_pair& runs, item_array<Key, Count>& keys,
                                                       Compare& compare, Extent held) {
  item_array<unsigned, Count> sources = zeros<unsigned, Count>();
  if (!holds(held, 0)) return sources;
  const auto key_at = [&](unsigned position) -> Key { return tile.at(position).key.at[0]; };
  const unsigned diagonal = runs.first - runs.begin;
  const unsigned from_a =
      detail::cross_diagonal(runs.middle - runs.begin, runs.end - runs.middle, diagonal, [&](unsigned i, unsigned j) {
        return static_cast<bool>(compare(key_at(runs.end - 1 - j), key_at(runs.begin + i)));
      });
  unsigned a = runs.begin + from_a;
  unsigned b = runs.end - 1 - (diagonal - from_a);
  Key a_key = key_at(a);
  Key b_key = key_at(b);
  // Once a's run is spent, the check keeps b's equivalent keys in order. Identical ones need none.
  constexpr bool checked = HasValues || !integer_order<Compare, Key>;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const bool from_b = static_cast<bool>(compare(b_key, a_key)) || (checked && a >= runs.middle);
    keys[i] = detail::choose(from_b, b_key, a_key);
    // NaNs, or any comparison that is no strict weak order, can carry b into the first run.
    const unsigned b_source = runs.middle + runs.first + i - a;
    sources[i] = from_b ? minimum<unsigned>{}(b_source, runs.end - 1) : a;
    if (i + 1 < Count && holds(held, i + 1)) {
      a += from_b ? 0 : 1;
      b -= from_b ? 1 : 0;
      const Key next = key_at(from_b ? b : a);
      a_key = detail::choose(from_b, a_key, next);
      b_key = detail::choose(from_b, next, b_key);
    }
  }
  return sources;
}

/// Merges runs of `sorted` threads' items until the first `count` items are one run. `held` counts the caller's.
template <class Group, warp_group Wave, item Key, unsigned Count, item Value, class Compare, class Tile,
          tile_extent Extent>
LANEWISE_DEVICE void merge_rounds(Group group, Wave wave, sorted_pairs<Key, Count, Value>& pairs, Compare& compare,
                                  Tile& tile, unsigned sorted, unsigned count, Extent held) {
  const auto clamped = [count](unsigned position) { return position < count ? position : count; };
  for (unsigned span = 2 * sorted; span / 2 * Count < count; span *= 2) {
    const merge_team<Group, Wave> team{group, wave, span};
    const unsigned begin = (group.rank() & ~(span - 1)) * Count;
    const run_pair runs{begin, clamped(begin + (span / 2 * Count)), clamped(begin + (span * Count)),
                        group.rank() * Count};
    const bool backwards = runs.first >= runs.middle;
    const unsigned start = backwards ? runs.end - 1 - (runs.first - runs.middle) : runs.first;
    detail::write_cells<Count>(tile, start, backwards ? -1 : 1, held,
                               [&](auto& cell, unsigned i) { cell.key.at[0] = pairs.keys[i]; });
    team.sync();  // Both runs are whole before they are read.
    [[maybe_unused]] const auto sources = detail::merge_runs<has_values<Value>>(tile, runs, pairs.keys, compare, held);
    if constexpr (has_values<Value>) {
      team.sync();  // The keys are read before the values take their place.
      detail::write_cells<Count>(tile, runs.first, 1, held,
                                 [&](auto& cell, unsigned i) { cell.value.at[0] = pairs.values[i]; });
      team.sync();  // The values are written before they are read.
      LANEWISE_UNROLL
      for (unsigned i = 0; i < Count; ++i) {
        if (holds(held, i)) pairs.values[i] = tile.at(sources[i]).value.at[0];
      }
    }
    // The stretch is read before the next round's run is written to it.
    if (span * Count < count) team.sync();
  }
}

/// Sorts the blocked items of a group of `threads` threads, in which the caller's wave or warp is `wave`.
template <class Group, warp_group Wave, item Key, unsigned Count, item Value, class Compare, class Scratch,
          tile_extent Extent>
LANEWISE_DEVICE void sort_by_merging(Group group, Wave wave, unsigned threads, sorted_pairs<Key, Count, Value>& pairs,
                                     Compare& compare, Scratch& scratch, Extent extent) {
  const unsigned count = count_of(extent, threads * Count);
  const unsigned first = group.rank() * Count;
  const Extent held = runs_from(extent, first, 1);
  if constexpr (!has_values<Value> && integer_order<Compare, Key>) {
    sort_integers<Compare>(wave, pairs.keys, held);
    detail::merge_rounds(group, wave, pairs, compare, scratch.cells, Wave::max_size, count, held);
  } else if constexpr (std::same_as<carried_t<Value>, Value>) {
    detail::stable_network(pairs, compare, held);
    detail::merge_rounds(group, wave, pairs, compare, scratch.cells, 1, count, held);
  } else {
    sorted_pairs<Key, Count, unsigned> origins{pairs.keys, zeros<unsigned, Count>()};
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) origins.values[i] = first + i;
    detail::sort_by_merging(group, wave, threads, origins, compare, scratch, extent);
    pairs.keys = origins.keys;
    group.sync();  // The last round is read before the values take its place.
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      if (holds(held, i)) scratch.values.at(first + i) = pairs.values[i];
    }
    group.sync();  // The values are written before they are read.
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      if (holds(held, i)) pairs.values[i] = scratch.values.at(origins.values[i]);
    }
  }
}

}  // namespace lanewise::detail
