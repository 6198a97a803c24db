#pragma once

// Every member of the warp must call these, with the same extent. Members past the extent get unspecified results.

#include <lanewise/core/dpp.hpp>
#include <lanewise/core/extent.hpp>
#include <lanewise/lane/prefix.hpp>
#include <lanewise/warp/shuffle.hpp>

namespace lanewise {
namespace detail {

/// Doubles the span that each lane's value covers: inside rows of 16 lanes, then from row to row.
/// `takes(rank)` says whether the caller combines what comes from that rank.
template <unsigned Span, warp_group Warp, item T, class Op, class Takes>
LANEWISE_DEVICE void widen_scan(Warp warp, T& value, Op& op, Takes takes) {
  if constexpr (Span < Warp::max_size) {
    constexpr unsigned wave = Warp::wave_size;
    if constexpr (Span < row_size) {
      const T earlier = from_words<T>(backend::row_shift<wave, Span>(warp.members(), detail::to_words(value)));
      if (takes(warp.rank() - Span) && warp.rank() % row_size >= Span) value = detail::combine(op, earlier, value);
    } else {
      const T earlier = from_words<T>(backend::row_carry<wave, Span>(warp.members(), detail::to_words(value)));
      if (takes((warp.rank() / Span * Span) - 1) && (warp.rank() & Span) != 0)
        value = detail::combine(op, earlier, value);
    }
    widen_scan<2 * Span>(warp, value, op, takes);
  }
}

/// The value of the last member that holds an item; or of the first, if none does.
template <warp_group Warp, item T, tile_extent Extent>
LANEWISE_DEVICE T last_valid(Warp warp, const T& value, Extent extent) {
  const unsigned count = count_of(extent, warp.size());
  return shuffle(warp, value, count > 0 ? count - 1 : 0);
}

}  // namespace detail

/// Combines the values of the members up to and including the caller.
template <warp_group Warp, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T inclusive_scan(Warp warp, T value, Op op, Extent extent = {}) {
  const bool valid = detail::holds(extent, warp.rank());
  // By reference: on AMD, clang 19 passes a closure of one bool through private memory.
  detail::widen_scan<1>(warp, value, op, [&valid](unsigned /*source*/) { return valid; });
  return value;
}

/// Combines `initial` with the values of the members below the caller.
template <warp_group Warp, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T exclusive_scan(Warp warp, const T& value, Op op, const std::type_identity_t<T>& initial,
                                 Extent extent = {}) {
  const T below = shuffle_up(warp, lanewise::inclusive_scan(warp, value, op, extent), 1);
  return warp.rank() > 0 && detail::holds(extent, warp.rank()) ? detail::combine(op, initial, below) : initial;
}

}  // namespace lanewise
