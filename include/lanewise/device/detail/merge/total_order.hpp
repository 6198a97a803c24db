#pragma once

#include <lanewise/core/half_floats.hpp>
#include <lanewise/core/operators.hpp>

#include <concepts>
#include <functional>

namespace lanewise::detail {

/// A NaN is neither less nor greater than anything. Threads would then disagree on where a merge stands, and lose keys.
template <class Compare>
struct nans_last {
  Compare compare;

  template <class Key>
  LANEWISE_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    return compare(a, b) || (is_number(a) && !is_number(b));
  }

 private:
  template <class Key>
  LANEWISE_HOST_DEVICE static bool is_number(const Key& key) {
    return key == key;  // NOLINT(misc-redundant-expression): only a NaN differs from itself.
  }
};

template <class Compare, class T>
concept plain_order = std::same_as<Compare, less<T>> || std::same_as<Compare, greater<T>> ||
                      std::same_as<Compare, std::less<T>> || std::same_as<Compare, std::greater<T>>;

template <class Key, class Compare>
auto total_order(Compare compare) {
  if constexpr ((std::floating_point<Key> || half_float<Key>) &&
                (plain_order<Compare, Key> || plain_order<Compare, void>)) {
    return nans_last<Compare>{compare};
  } else {
    return compare;
  }
}

}  // namespace lanewise::detail
