#pragma once

// A warp's own tile, of Count items a member. Striped items are dealt to the warp's members, as are warp-striped runs.

#include <lanewise/core/extent.hpp>
#include <lanewise/lane/items.hpp>
#include <lanewise/lane/padded_tile.hpp>
#include <lanewise/warp/group.hpp>

namespace lanewise {

/// The position in the warp's tile of the caller's i-th item.
template <warp_group Warp, item T, unsigned Count, arrangement Arrangement>
LANEWISE_DEVICE unsigned position_of(Warp warp, const item_array<T, Count, Arrangement>& /*items*/, unsigned i) {
  constexpr unsigned run = detail::run_length<Arrangement, Count>;
  return (((i / run * warp.size()) + warp.rank()) * run) + (i % run);
}

/// Each warp needs its own. It may be used again after the warp's barrier.
template <warp_group Warp, item T, unsigned Count>
using warp_exchange_scratch = detail::padded_tile<T, Warp::max_size, Count>;

/// Moves each item within the extent to the position that its rank gives, and returns the tile in arrangement To.
/// Those items' ranks must be a permutation of the extent's positions. Every member must call it.
template <arrangement To, warp_group Warp, item T, std::integral Rank, unsigned Count, arrangement From,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> scatter(Warp warp, const item_array<T, Count, From>& items,
                                                 const item_array<Rank, Count, From>& ranks,
                                                 warp_exchange_scratch<Warp, T, Count>& scratch, Extent extent = {}) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (detail::holds(extent, position_of(warp, items, i))) scratch.at(static_cast<unsigned>(ranks[i])) = items[i];
  }
  warp.sync();  // The tile is whole before anyone reads it.
  item_array<T, Count, To> moved;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned position = position_of(warp, moved, i);
    moved[i] = detail::holds(extent, position) ? scratch.at(position) : detail::blank<T>();
  }
  return moved;
}

/// The same tile in arrangement To. Every member must call it.
template <arrangement To, warp_group Warp, item T, unsigned Count, arrangement From, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> exchange(Warp warp, const item_array<T, Count, From>& items,
                                                  warp_exchange_scratch<Warp, T, Count>& scratch, Extent extent = {}) {
  item_array<unsigned, Count, From> positions;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) positions[i] = position_of(warp, items, i);
  return lanewise::scatter<To>(warp, items, positions, scratch, extent);
}

}  // namespace lanewise
