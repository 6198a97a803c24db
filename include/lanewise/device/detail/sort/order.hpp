#pragma once

// What every sort checks of its keys and its bit range.

#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/lane/radix_key.hpp>

#include <optional>

namespace lanewise::detail {

/// A radix_order whose key type has yet to be checked.
struct requested_order {
  sort_direction direction;
  unsigned begin_bit;
  unsigned end_bit;
};

template <radix_key Key>
std::optional<radix_order<Key>> checked_order(const requested_order& wanted) {
  if (wanted.begin_bit > wanted.end_bit || wanted.end_bit > key_bits<Key>) return std::nullopt;
  return radix_order<Key>{wanted.direction, wanted.begin_bit, wanted.end_bit};
}

template <class Keys, class Values>
concept sortable = radix_key<typename Keys::value_type> && item<typename Values::value_type>;

template <class Keys, class Values>
hipError_t refuse_sort() {
  static_assert(
      radix_key<typename Keys::value_type>,
      "lanewise's radix sorts take only keys that are bool, integers, half, bfloat16, float or double, or are "
      "marked with lanewise::is_sign_magnitude_key");
  return refuse_items<typename Values::value_type>();
}

}  // namespace lanewise::detail
