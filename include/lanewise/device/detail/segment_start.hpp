#pragma once

#include <lanewise/device/detail/accumulator.hpp>
#include <lanewise/lane/bit_set.hpp>
#include <lanewise/lane/items.hpp>

namespace lanewise::detail {

/// What each segment of a scan starts from: nothing in an inclusive scan, and the initial value in an exclusive one.
template <item T, class Initial>
class segment_start {
 public:
  static constexpr bool exclusive = !std::same_as<Initial, no_prefix>;

  LANEWISE_DEVICE explicit segment_start(const Initial& initial) : start_(as_prefix<T>(start_from<T>(initial))) {}

  template <class Op>
  LANEWISE_DEVICE T before(Op& op, const T& first) const {
    return detail::combine(op, start_, first);
  }

  template <unsigned Count, arrangement Arrangement, class Op>
  LANEWISE_DEVICE void fold_into_heads(item_array<T, Count, Arrangement>& items, const bit_set<Count>& heads,
                                       Op& op) const {
    if constexpr (exclusive) {
      LANEWISE_UNROLL
      for (unsigned i = 0; i < Count; ++i) {
        if (heads[i]) items[i] = before(op, items[i]);
      }
    }
  }

  /// The output for an item, from what a segmented_tile gives.
  LANEWISE_DEVICE T result(bool is_head, const optional_item<T>& previous, const T& inclusive) const {
    return !exclusive ? inclusive : is_head ? start_.value : previous.value;
  }

 private:
  optional_item<T> start_;
};

}  // namespace lanewise::detail
