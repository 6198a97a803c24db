#pragma once

#include <lanewise/device/detail/argument_concepts.hpp>
#include <lanewise/device/detail/call_arrays.hpp>
#include <lanewise/lane/access.hpp>

namespace lanewise::detail {

struct segment {
  std::size_t begin;
  std::size_t size;
};

template <class Offsets>
struct segment_list {
  std::size_t count;
  Offsets begins;
  Offsets ends;
  std::size_t array_size = SIZE_MAX;  ///< If the call is told it.

  void list(call_arrays& arrays) const {
    arrays.input(begins, count, column::none);
    arrays.input(ends, count, column::none);
  }

  LANEWISE_DEVICE std::size_t begin(std::size_t index) const {
    return static_cast<std::size_t>(detail::item_at(begins, index));
  }
  LANEWISE_DEVICE std::size_t end(std::size_t index) const {
    return static_cast<std::size_t>(detail::item_at(ends, index));
  }

  /// A segment that ends before it begins is empty.
  LANEWISE_DEVICE segment operator[](std::size_t index) const {
    const auto first = detail::item_at(begins, index);
    const auto last = detail::item_at(ends, index);
    if (last <= first) return {0, 0};
    const segment found{static_cast<std::size_t>(first), static_cast<std::size_t>(last - first)};
    if (array_size == SIZE_MAX || (found.begin < array_size && found.size <= array_size - found.begin)) return found;
    // The host could not know this, and the call has returned.
    backend::trap("a segment lies outside its array");
    return {0, 0};
  }
};

}  // namespace lanewise::detail
