#pragma once

// Whether a call's outputs may overwrite its inputs. Where that cannot be ruled out, tiles must order their stores
// after earlier tiles' loads.

#include <lanewise/core/iterators.hpp>

#include <cstdint>

namespace lanewise::detail {

/// The bytes that an iterator may touch.
struct footprint {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  constexpr bool overlaps(const footprint& other) const { return begin < other.end && other.begin < end; }
};

template <class Iterator>
inline constexpr bool touches_no_memory = std::same_as<Iterator, discard_iterator>;
template <class T, class Difference>
inline constexpr bool touches_no_memory<counting_iterator<T, Difference>> = true;
template <class T, class Difference>
inline constexpr bool touches_no_memory<constant_iterator<T, Difference>> = true;

template <class Iterator>
footprint footprint_of(const Iterator& first, std::size_t size) {
  if constexpr (std::is_pointer_v<Iterator>) {
    const auto begin = reinterpret_cast<std::uintptr_t>(first);
    return {begin, begin + (size * sizeof(*first))};
  } else if constexpr (touches_no_memory<Iterator>) {
    return {};
  } else {
    return {0, UINTPTR_MAX};
  }
}

}  // namespace lanewise::detail
