#pragma once

// Each load reads the warp's tile that starts at `input`, Count items a member. Items past the extent are unspecified.

#include <lanewise/lane/access.hpp>
#include <lanewise/warp/exchange.hpp>

namespace lanewise {

/// Each member reads its own items, one at a time. It is no collective.
template <unsigned Count, arrangement Arrangement = blocked, warp_group Warp, item_input In,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count, Arrangement> load(Warp warp, In input, Extent extent = {}) {
  item_array<detail::value_t<In>, Count, Arrangement> items;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned position = position_of(warp, items, i);
    items[i] = detail::holds(extent, position) ? detail::read(input, position) : detail::blank<detail::value_t<In>>();
  }
  return items;
}

/// As `load`, in accesses of up to 16 bytes where `input` is a pointer to global memory aligned for them and all the
/// caller's items are within the extent.
template <unsigned Count, arrangement Arrangement = blocked, warp_group Warp, item_input In,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count, Arrangement> load_vectorized(Warp warp, In input,
                                                                                    Extent extent = {}) {
  constexpr unsigned run = detail::run_length<Arrangement, Count>;
  if constexpr (detail::wide_pointer<In, run>) {
    item_array<detail::value_t<In>, Count, Arrangement> items;
    if (detail::allows_wide_access<run>(input) && detail::holds(extent, position_of(warp, items, Count - 1))) {
      LANEWISE_UNROLL
      for (unsigned i = 0; i < Count; i += run) {
        const auto bits = detail::read_wide<run>(input + position_of(warp, items, i));
        __builtin_memcpy(static_cast<void*>(&items[i]), &bits, sizeof bits);
      }
      return items;
    }
  }
  return lanewise::load<Count, Arrangement>(warp, input, extent);
}

/// Reads in the coalesced arrangement Via and returns blocked items. Every member must call it.
template <arrangement Via = striped, warp_group Warp, item_input In, unsigned Count, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<detail::value_t<In>, Count> load_transposed(
    Warp warp, In input, warp_exchange_scratch<Warp, detail::value_t<In>, Count>& scratch, Extent extent = {}) {
  return lanewise::exchange<blocked>(warp, lanewise::load<Count, Via>(warp, input, extent), scratch, extent);
}

}  // namespace lanewise
