#pragma once

// Each store writes the warp's tile that starts at `output`, and nothing past the extent.

#include <lanewise/lane/access.hpp>
#include <lanewise/warp/exchange.hpp>

namespace lanewise {

/// Each member writes its own items, one at a time. It is no collective.
template <warp_group Warp, item T, item_output<T> Out, unsigned Count, arrangement Arrangement,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void store(Warp warp, Out output, const item_array<T, Count, Arrangement>& items, Extent extent = {}) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned position = position_of(warp, items, i);
    if (detail::holds(extent, position)) detail::write(output, position, items[i]);
  }
}

/// As `store`, in accesses of up to 16 bytes where `output` is a T* to global memory aligned for them and all the
/// caller's items are within the extent.
template <warp_group Warp, item T, item_output<T> Out, unsigned Count, arrangement Arrangement,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void store_vectorized(Warp warp, Out output, const item_array<T, Count, Arrangement>& items,
                                      Extent extent = {}) {
  constexpr unsigned run = detail::run_length<Arrangement, Count>;
  if constexpr (std::same_as<Out, T*> && detail::wide_pointer<Out, run>) {
    if (detail::allows_wide_access<run>(output) && detail::holds(extent, position_of(warp, items, Count - 1))) {
      LANEWISE_UNROLL
      for (unsigned first = 0; first < Count; first += run) {
        detail::slots<T, run> row;
        LANEWISE_UNROLL
        for (unsigned i = 0; i < run; ++i) row.at[i] = items[first + i];
        detail::write_wide(output + position_of(warp, items, first), row);
      }
      return;
    }
  }
  lanewise::store(warp, output, items, extent);
}

/// Writes blocked items in the coalesced arrangement Via. Every member must call it.
template <arrangement Via = striped, warp_group Warp, item T, item_output<T> Out, unsigned Count,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void store_transposed(Warp warp, Out output, const item_array<T, Count>& items,
                                      warp_exchange_scratch<Warp, T, Count>& scratch, Extent extent = {}) {
  lanewise::store(warp, output, lanewise::exchange<Via>(warp, items, scratch, extent), extent);
}

}  // namespace lanewise
