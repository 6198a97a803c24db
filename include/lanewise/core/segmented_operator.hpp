#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/concepts.hpp>

namespace lanewise {

/// An item, or a combination of items, and whether a segment begins among them.
template <item T>
struct headed_item {
  T value;
  bool has_head;
};

template <class T>
inline constexpr bool is_bitwise_copyable<headed_item<T>> = true;

/// The form of an operator that starts anew at each head. With it, any scan is a scan in segments.
template <class Op>
  requires std::is_copy_constructible_v<Op>
struct segmented_operator {
  Op op;

  template <item T>
  LANEWISE_HOST_DEVICE headed_item<T> operator()(const headed_item<T>& earlier, const headed_item<T>& later) const {
    return {later.has_head ? later.value : static_cast<T>(op(earlier.value, later.value)),
            earlier.has_head || later.has_head};
  }
};

}  // namespace lanewise
