#pragma once

#include <lanewise/warp/scan.hpp>

namespace lanewise {
namespace detail {

/// An operator that may meet any values, since it has no effects and cannot fail.
template <class Op, class T>
concept plain_operator = std::is_arithmetic_v<T> &&
                         (operator_named<Op, minimum, T> || operator_named<Op, maximum, T> ||
                          (operator_named<Op, plus, T> && (std::is_floating_point_v<T> || std::is_unsigned_v<T>)));

/// The steps of a scan, in which every lane combines what it gets. That spares the tests, and the last lane gets only
/// what it should.
template <unsigned Span, warp_group Warp, item T, class Op>
LANEWISE_DEVICE T fold_into_last(Warp warp, const T& value, Op& op) {
  if constexpr (Span < Warp::max_size) {
    return fold_into_last<2 * Span>(warp, detail::combine(op, span_before<Span>(warp, value), value), op);
  } else {
    return value;
  }
}

/// Combines the members' values in rank order. Only the last member is sure to get the result.
template <warp_group Warp, item T, class Op>
LANEWISE_DEVICE T reduce_to_last(Warp warp, const T& value, Op& op) {
  if constexpr (word_sum<Op, T, Warp>) {
    return static_cast<T>(backend::sum_words<Warp::wave_size>(warp.members(), static_cast<std::uint32_t>(value)));
  } else if constexpr (plain_operator<Op, T> && !std::same_as<Warp, ragged_wave<Warp::wave_size>>) {
    return fold_into_last<1>(warp, value, op);
  } else {
    return lanewise::inclusive_scan(warp, value, op);
  }
}

}  // namespace detail

/// Combines the members' values in rank order, and gives every member the result. All must call it.
template <warp_group Warp, item T, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T reduce(Warp warp, const T& value, Op op, Extent extent = {}) {
  if constexpr (detail::word_sum<Op, T, Warp>) {
    return detail::reduce_to_last(warp, detail::holds(extent, warp.rank()) ? value : T{0}, op);
  } else if constexpr (std::same_as<Extent, whole_tile>) {
    return detail::last_valid(warp, detail::reduce_to_last(warp, value, op), extent);
  } else {
    return detail::last_valid(warp, lanewise::inclusive_scan(warp, value, op, extent), extent);
  }
}

}  // namespace lanewise
