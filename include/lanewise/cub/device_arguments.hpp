#pragma once

// From the arguments of CUB's device-level calls to the library's.

#include <lanewise/core/iterators/generated.hpp>
#include <lanewise/core/iterators/transform.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/cub/types.hpp>

namespace lanewise::detail {

template <class Count>
concept item_count = implicitly_converts_to<Count, std::int64_t>;

template <class Offsets>
concept offset_source = item_input<Offsets> && std::integral<value_t<Offsets>>;

/// A negative count becomes one that every call refuses.
template <item_count Count>
constexpr std::size_t size_of(Count count) {
  return static_cast<std::size_t>(static_cast<std::int64_t>(count));
}

template <class Begins, class Ends>
struct begin_or_end {
  Begins begins;
  Ends ends;
  bool is_end;

  LANEWISE_HOST_DEVICE std::int64_t operator()(std::ptrdiff_t segment) const {
    if (is_end) return static_cast<std::int64_t>(static_cast<value_t<Ends>>(ends[segment]));
    return static_cast<std::int64_t>(static_cast<value_t<Begins>>(begins[segment]));
  }
};

/// The library takes a segment's two offsets from iterators of one type.
template <class Begins, class Ends>
auto of_one_type(Begins begins, Ends ends) {
  if constexpr (std::is_pointer_v<Begins> && std::is_pointer_v<Ends> && std::same_as<value_t<Begins>, value_t<Ends>>) {
    return std::array<const value_t<Begins>*, 2>{begins, ends};
  } else if constexpr (std::same_as<Begins, Ends>) {
    return std::array<Begins, 2>{begins, ends};
  } else {
    using side = transform_iterator<counting_iterator<std::ptrdiff_t>, begin_or_end<Begins, Ends>, std::int64_t>;
    const counting_iterator<std::ptrdiff_t> segments(0);
    return std::array<side, 2>{side(segments, {begins, ends, false}), side(segments, {begins, ends, true})};
  }
}

}  // namespace lanewise::detail
