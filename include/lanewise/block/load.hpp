#pragma once

// Each load reads the tile that starts at `input`, Count items a thread. Items past the extent are unspecified.

#include <lanewise/block/exchange.hpp>
#include <lanewise/lane/access.hpp>

namespace lanewise {

/// Each thread reads its own items, one at a time. It is no collective.
template <unsigned Count, arrangement Arrangement = blocked, block_group Block, item_input In,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count, Arrangement> load(Block block, In input, Extent extent = {}) {
  using T = detail::value_t<In>;
  item_array<T, Count, Arrangement> items;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned position = detail::layout<Block, Count, Arrangement>::position(block, i);
    items[i] = detail::holds(extent, position) ? detail::read(input, position) : detail::blank<T>();
  }
  return items;
}

/// As `load`, in accesses of up to 16 bytes where `input` is a pointer to global memory aligned for them and the
/// tile is whole.
template <unsigned Count, arrangement Arrangement = blocked, block_group Block, item_input In,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count, Arrangement> load_vectorized(Block block, In input,
                                                                                    Extent extent = {}) {
  using layout = detail::layout<Block, Count, Arrangement>;
  if constexpr (detail::wide_pointer<In, layout::run>) {
    if (detail::allows_wide_access<layout::run>(input) && detail::holds(extent, (Block::threads * Count) - 1)) {
      item_array<detail::value_t<In>, Count, Arrangement> items;
      LANEWISE_UNROLL
      for (unsigned row = 0; row < layout::rows; ++row) {
        const auto run = detail::read_wide<layout::run>(input + layout::run_start(block, row));
        LANEWISE_UNROLL
        for (unsigned i = 0; i < layout::run; ++i) items[(row * layout::run) + i] = run.at[i];
      }
      return items;
    }
  }
  return lanewise::load<Count, Arrangement>(block, input, extent);
}

/// Reads in the coalesced arrangement Via and returns blocked items. Every thread must call it. The scratch may be
/// used again after a barrier.
template <arrangement Via = striped, block_group Block, item_input In, unsigned Count, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count> load_transposed(
    Block block, In input, exchange_scratch<Block, detail::value_t<In>, Count>& scratch, Extent extent = {}) {
  return lanewise::exchange<blocked>(block, lanewise::load<Count, Via>(block, input, extent), scratch, extent);
}

}  // namespace lanewise
