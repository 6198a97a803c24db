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
  using layout = detail::layout<Block, Count, Arrangement>;
  item_array<T, Count, Arrangement> items;
  const In mine = detail::advanced(input, layout::holds_item(block, extent, 0) ? layout::first(block) : 0);
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    items[i] = layout::holds_item(block, extent, i) ? detail::read(mine, layout::offset(block, i)) : detail::blank<T>();
  }
  detail::keep_packed(items);
  return items;
}

/// As `load`, in accesses of up to 16 bytes where `input` is a pointer to global memory aligned for them and
/// all the caller's items are within the extent.
template <unsigned Count, arrangement Arrangement = blocked, block_group Block, item_input In,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count, Arrangement> load_vectorized(Block block, In input,
                                                                                    Extent extent = {}) {
  using layout = detail::layout<Block, Count, Arrangement>;
  if constexpr (detail::wide_pointer<In, layout::run>) {
    // Both ways end in words. If they met as narrow items, each of those would take a register.
    using run_type = detail::slots<detail::value_t<In>, layout::run>;
    detail::words<detail::word_count<run_type>> rows[layout::rows];
    item_array<detail::value_t<In>, Count, Arrangement> items;
    if (detail::allows_wide_access<layout::run>(input) && layout::holds_item(block, extent, Count - 1)) {
      LANEWISE_UNROLL
      for (unsigned row = 0; row < layout::rows; ++row) {
        rows[row] =
            detail::read_wide<layout::run>(input + layout::first(block) + layout::offset(block, row * layout::run));
      }
    } else {
      items = lanewise::load<Count, Arrangement>(block, input, extent);
      LANEWISE_UNROLL
      for (unsigned row = 0; row < layout::rows; ++row)
        __builtin_memcpy(&rows[row], &items[row * layout::run], sizeof(run_type));
    }
    LANEWISE_UNROLL
    for (unsigned row = 0; row < layout::rows; ++row) {
      __builtin_memcpy(static_cast<void*>(&items[row * layout::run]), &rows[row], sizeof(run_type));
    }
    return items;
  } else {
    return lanewise::load<Count, Arrangement>(block, input, extent);
  }
}

/// Reads in the coalesced arrangement Via and returns blocked items. Every thread must call it. The scratch may be
/// used again after a barrier.
template <arrangement Via = striped, block_group Block, item_input In, unsigned Count, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count> load_transposed(
    Block block, In input, exchange_scratch<Block, detail::value_t<In>, Count>& scratch, Extent extent = {}) {
  return lanewise::exchange<blocked>(block, lanewise::load<Count, Via>(block, input, extent), scratch, extent);
}

}  // namespace lanewise
