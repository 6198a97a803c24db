#pragma once

// What calls ask of their counts, flags, offsets and predicates.

#include <lanewise/block/discontinuity.hpp>
#include <lanewise/device/detail/accumulator.hpp>

#include <algorithm>
#include <limits>

namespace lanewise::detail {

template <class Count>
concept count_output = item_output<Count, std::size_t>;

template <class Flags>
concept flag_input = item_input<Flags> && converts_to<value_t<Flags>, bool>;

template <class Predicate, class In>
concept predicate_for = call_converts_to<bool, Predicate, value_t<In>>;

template <class Equal, class In>
concept relation_for = item_relation<Equal, value_t<In>>;

template <class Offsets>
concept offset_input = item_input<Offsets> && std::is_integral_v<value_t<Offsets>>;

/// Whether a Count holds every number up to `size`. A type that is no number is trusted to.
template <class Count>
constexpr bool can_count_to(std::size_t size) {
  using number = output_or_t<Count, std::size_t>;
  if constexpr (half_float<number>) {
    return size <= 256;
  } else if constexpr (std::numeric_limits<number>::is_specialized) {
    constexpr int digits = std::min(std::numeric_limits<number>::digits, 63);
    return size < (std::size_t{1} << digits) + (std::numeric_limits<number>::is_integer ? 0 : 1);
  } else {
    return true;
  }
}

}  // namespace lanewise::detail
