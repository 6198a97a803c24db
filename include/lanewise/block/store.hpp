#pragma once

// Each store writes the tile that starts at `output`, and nothing past the extent.

#include <lanewise/block/exchange.hpp>
#include <lanewise/lane/access.hpp>

namespace lanewise {

/// Each thread writes its own items, one at a time. It is no collective.
template <block_group Block, item T, item_output<T> Out, unsigned Count, arrangement Arrangement,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void store(Block block, Out output, const item_array<T, Count, Arrangement>& items,
                           Extent extent = {}) {
  using layout = detail::layout<Block, Count, Arrangement>;
  if (!layout::holds_item(block, extent, 0)) return;
  const Out mine = detail::advanced(output, layout::first(block));
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (layout::holds_item(block, extent, i)) detail::write(mine, layout::offset(block, i), items[i]);
  }
}

/// As `store`, in accesses of up to 16 bytes where `output` is a pointer to global memory aligned for them and
/// all the caller's items are within the extent.
template <block_group Block, item T, item_output<T> Out, unsigned Count, arrangement Arrangement,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void store_vectorized(Block block, Out output, const item_array<T, Count, Arrangement>& items,
                                      Extent extent = {}) {
  using layout = detail::layout<Block, Count, Arrangement>;
  if constexpr (detail::wide_pointer<Out, layout::run>) {
    using stored = detail::value_t<Out>;
    // Assigning to any other class may keep part of what was there.
    if constexpr (std::same_as<stored, T> || std::is_arithmetic_v<stored>) {
      if (detail::allows_wide_access<layout::run>(output) && layout::holds_item(block, extent, Count - 1)) {
        LANEWISE_UNROLL
        for (unsigned row = 0; row < layout::rows; ++row) {
          detail::slots<stored, layout::run> run;
          LANEWISE_UNROLL
          for (unsigned i = 0; i < layout::run; ++i) run.at[i] = static_cast<stored>(items[(row * layout::run) + i]);
          detail::write_wide(output + layout::first(block) + layout::offset(block, row * layout::run), run);
        }
        return;
      }
    }
  }
  lanewise::store(block, output, items, extent);
}

/// Writes blocked items in the coalesced arrangement Via. Every thread must call it. The scratch may be used again
/// after a barrier.
template <arrangement Via = striped, block_group Block, item T, item_output<T> Out, unsigned Count,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void store_transposed(Block block, Out output, const item_array<T, Count>& items,
                                      exchange_scratch<Block, T, Count>& scratch, Extent extent = {}) {
  lanewise::store(block, output, lanewise::exchange<Via>(block, items, scratch, extent), extent);
}

}  // namespace lanewise
