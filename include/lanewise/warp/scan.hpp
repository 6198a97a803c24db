#pragma once

// Every member of the warp must call these, with the same extent. Members past the extent get unspecified results.

#include <lanewise/core/dpp.hpp>
#include <lanewise/core/extent.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/lane/prefix.hpp>
#include <lanewise/warp/shuffle.hpp>

namespace lanewise {
namespace detail {

template <class Op, template <class> class Named, class T>
concept operator_named = std::same_as<Op, Named<T>> || std::same_as<Op, Named<void>>;

/// A sum for which the back end has instructions of its own.
template <class Op, class T, class Warp>
concept word_sum = operator_named<Op, plus, T> && std::integral<T> && sizeof(T) == sizeof(std::uint32_t) &&
                   std::same_as<Warp, warp<Warp::wave_size>> && backend::sums_words<Warp::wave_size>;

/// What one step of a scan brings to a lane: inside rows of 16 lanes, then from row to row.
template <unsigned Span, warp_group Warp, item T>
LANEWISE_DEVICE T span_before(Warp warp, const T& value) {
  if constexpr (Span < row_size) {
    return from_words<T>(backend::row_shift<Warp::wave_size, Span>(warp.members(), detail::to_words(value)));
  } else {
    return from_words<T>(backend::row_carry<Warp::wave_size, Span>(warp.members(), detail::to_words(value)));
  }
}

/// Doubles the span that each lane's value covers. `takes(rank)` says whether the caller combines what comes from that
/// rank.
template <unsigned Span, warp_group Warp, item T, class Op, class Takes>
LANEWISE_DEVICE void widen_scan(Warp warp, T& value, Op& op, Takes takes) {
  if constexpr (Span < Warp::max_size) {
    const T earlier = span_before<Span>(warp, value);
    if constexpr (Span < row_size) {
      if (takes(warp.rank() - Span) && warp.rank() % row_size >= Span) value = detail::combine(op, earlier, value);
    } else {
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
LANEWISE_DEVICE T inclusive_scan(Warp warp, T value, Op op, [[maybe_unused]] Extent extent = {}) {
  if constexpr (detail::word_sum<Op, T, Warp>) {
    return static_cast<T>(
        detail::backend::scan_words<Warp::wave_size>(warp.members(), static_cast<std::uint32_t>(value)));
  } else {
    const bool valid = detail::holds(extent, warp.rank());
    // By reference: on AMD, clang 19 passes a closure of one bool through private memory.
    detail::widen_scan<1>(warp, value, op, [&valid](unsigned /*source*/) { return valid; });
    return value;
  }
}

namespace detail {

/// What the members below the caller combine to, given its own value and its inclusive scan. All must call it.
template <class Op, warp_group Warp, item T>
LANEWISE_DEVICE optional_item<T> of_lower_lanes(Warp warp, const T& value, const T& scanned) {
  if constexpr (word_sum<Op, T, Warp>) {
    return {static_cast<T>(static_cast<std::uint32_t>(scanned) - static_cast<std::uint32_t>(value)), true};
  } else {
    return {shuffle_up(warp, scanned, 1), warp.rank() > 0};
  }
}

}  // namespace detail

/// Combines `initial` with the values of the members below the caller.
template <warp_group Warp, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T exclusive_scan(Warp warp, const T& value, Op op, const std::type_identity_t<T>& initial,
                                 Extent extent = {}) {
  const auto below = detail::of_lower_lanes<Op>(warp, value, lanewise::inclusive_scan(warp, value, op, extent));
  return below.present && detail::holds(extent, warp.rank()) ? detail::combine(op, initial, below.value) : initial;
}

}  // namespace lanewise
