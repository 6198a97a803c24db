#pragma once

// Flags where runs of equal items begin or end. Every thread of the block must call these, with the same extent. They
// take blocked or warp-striped items, and flags past the extent are false. The scratch may be used again after a
// barrier.

#include <lanewise/block/layout.hpp>
#include <lanewise/lane/prefix.hpp>
#include <lanewise/warp/shuffle.hpp>

namespace lanewise {

/// Says that no tile lies on that side, so that the item at the edge is flagged.
struct no_neighbour : no_prefix {};

namespace detail {

template <block_group Block, item T>
struct discontinuity_storage {
  slots<T, Block::waves> edges;
};

}  // namespace detail

template <block_group Block, item T>
using discontinuity_scratch = detail::discontinuity_storage<std::remove_const_t<Block>, T>;

namespace detail {

template <class Predicate, class T>
concept item_relation = call_converts_to<bool, Predicate, T, T>;

enum class side : std::uint8_t { before, after };

/// The item of the wave on one side that borders on the caller's wave. At the tile's edge it is blank.
template <side Side, block_group Block, item T, unsigned Count, arrangement Arrangement>
LANEWISE_DEVICE T wave_neighbour(Block block, const item_array<T, Count, Arrangement>& items,
                                 discontinuity_scratch<Block, T>& scratch) {
  if constexpr (Block::waves > 1) {
    constexpr bool before = Side == side::before;
    const auto wave = block.wave();
    if (wave.rank() == (before ? wave.size() - 1 : 0))
      scratch.edges.at[block.wave_rank()] = items[before ? Count - 1 : 0];
    block.sync();  // Each wave's edge is written before its neighbour reads it.
    const unsigned other = before ? block.wave_rank() - 1 : block.wave_rank() + 1;
    if (other < Block::waves) return scratch.edges.at[other];
  }
  return blank<T>();
}

/// The item on one side of each of the caller's runs, given the one on that side of its wave.
template <side Side, block_group Block, item T, unsigned Count, arrangement Arrangement>
LANEWISE_DEVICE auto run_neighbours(Block block, const item_array<T, Count, Arrangement>& items, const T& beside_wave) {
  static_assert(Count == 1 || !std::same_as<Arrangement, striped>, "flags need blocked or warp_striped items");
  using runs = layout<Block, Count, Arrangement>;
  constexpr bool before = Side == side::before;
  const auto wave = block.wave();
  // The lanes form a ring. What comes round to the lane at the edge belongs to its next row.
  const bool at_edge = wave.rank() == (before ? 0 : wave.size() - 1);
  const unsigned source = (wave.rank() + (before ? wave.size() - 1 : 1)) % wave.size();
  slots<T, runs::rows> neighbours;
  T came_round = beside_wave;
  LANEWISE_UNROLL
  for (unsigned step = 0; step < runs::rows; ++step) {
    const unsigned row = before ? step : runs::rows - 1 - step;
    const T passed = shuffle(wave, items[(row * runs::run) + (before ? runs::run - 1 : 0)], source);
    neighbours.at[row] = detail::blend(at_edge, came_round, passed);
    came_round = passed;
  }
  return neighbours;
}

/// Calls `visit(i, neighbour)` for each of the caller's items within the extent. The neighbour is absent where
/// `of_wave` is, and after the last item.
template <side Side, block_group Block, item T, unsigned Count, arrangement Arrangement, tile_extent Extent,
          class Visit>
LANEWISE_DEVICE void with_neighbours(Block block, const item_array<T, Count, Arrangement>& items,
                                     const optional_item<T>& of_wave, Extent extent, Visit visit) {
  using runs = layout<Block, Count, Arrangement>;
  const auto wave = block.wave();
  const auto of_runs = run_neighbours<Side>(block, items, of_wave.value);
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (!runs::holds_item(block, extent, i)) continue;
    if constexpr (Side == side::before) {
      visit(i, optional_item<T>{i % runs::run > 0 ? items[i - 1] : of_runs.at[i / runs::run],
                                i > 0 || wave.rank() > 0 || of_wave.present});
    } else {
      const bool ends_wave = i + 1 == Count && wave.rank() + 1 == wave.size();
      visit(i, optional_item<T>{(i + 1) % runs::run > 0 ? items[i + 1] : of_runs.at[i / runs::run],
                                ends_wave ? of_wave.present : holds(extent, runs::position(block, i) + 1)});
    }
  }
}

/// Head flags without a barrier, for waves that each know the item before them.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, class Differs, tile_extent Extent>
LANEWISE_DEVICE item_array<bool, Count, Arrangement> head_flags_after(Block block,
                                                                      const item_array<T, Count, Arrangement>& items,
                                                                      Differs& differs,
                                                                      const optional_item<T>& before_wave,
                                                                      Extent extent) {
  auto flags = zeros<bool, Count, Arrangement>();
  with_neighbours<side::before>(block, items, before_wave, extent, [&](unsigned i, const optional_item<T>& previous) {
    flags[i] = !previous.present || differs(previous.value, items[i]);
  });
  return flags;
}

}  // namespace detail

/// Flags each item for which `differs(previous, item)`. `predecessor` is the item before the tile, an optional_item
/// or `no_neighbour{}`; thread 0's counts.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, detail::item_relation<T> Differs,
          detail::fixed_start<T> Predecessor = no_neighbour, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<bool, Count, Arrangement> head_flags(
    Block block, const item_array<T, Count, Arrangement>& items, Differs differs,
    discontinuity_scratch<Block, T>& scratch, const Predecessor& predecessor = {}, Extent extent = {}) {
  const optional_item<T> from_wave{detail::wave_neighbour<detail::side::before>(block, items, scratch), true};
  return detail::head_flags_after(block, items, differs,
                                  block.wave_rank() > 0 ? from_wave : detail::as_prefix<T>(predecessor), extent);
}

/// Flags each item for which `differs(item, next)`. `successor` is the item after the extent, an optional_item or
/// `no_neighbour{}`; that of the thread with the last item counts.
template <block_group Block, item T, unsigned Count, arrangement Arrangement, detail::item_relation<T> Differs,
          detail::fixed_start<T> Successor = no_neighbour, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<bool, Count, Arrangement> tail_flags(Block block,
                                                                const item_array<T, Count, Arrangement>& items,
                                                                Differs differs,
                                                                discontinuity_scratch<Block, T>& scratch,
                                                                const Successor& successor = {}, Extent extent = {}) {
  using runs = detail::layout<Block, Count, Arrangement>;
  constexpr auto after = detail::side::after;
  const auto neighbours =
      detail::run_neighbours<after>(block, items, detail::wave_neighbour<after>(block, items, scratch));
  const unsigned end = detail::count_of(extent, Block::threads * Count);
  item_array<bool, Count, Arrangement> flags;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    optional_item<T> next{(i + 1) % runs::run > 0 ? items[i + 1] : neighbours.at[i / runs::run], true};
    if (runs::position(block, i) + 1 == end) next = detail::as_prefix<T>(successor);
    flags[i] = runs::holds_item(block, extent, i) && (!next.present || differs(items[i], next.value));
  }
  return flags;
}

}  // namespace lanewise
