#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/concepts.hpp>

namespace lanewise {

/// In an arg-min or arg-max, the key is an item's index.
template <detail::object Key, detail::object Value>
struct key_value_pair {
  using key_type = Key;
  using value_type = Value;

  Key key;
  Value value;

  key_value_pair() = default;
  LANEWISE_HOST_DEVICE constexpr key_value_pair(const Key& its_key, const Value& its_value)
      : key(its_key), value(its_value) {}

  template <detail::implicitly_converts_to<Key> OtherKey, detail::implicitly_converts_to<Value> OtherValue>
  // NOLINTNEXTLINE(google-explicit-constructor): it converts as its members do.
  LANEWISE_HOST_DEVICE constexpr key_value_pair(const key_value_pair<OtherKey, OtherValue>& other)
      : key(static_cast<Key>(other.key)), value(static_cast<Value>(other.value)) {}

  bool operator==(const key_value_pair&) const = default;
};

template <class Key, class Value>
inline constexpr bool is_bitwise_copyable<key_value_pair<Key, Value>> =
    is_bitwise_copyable<Key> && is_bitwise_copyable<Value>;

namespace detail {

/// A choice between two references is one between addresses, which would keep both pairs in memory.
template <class Pair>
LANEWISE_HOST_DEVICE constexpr Pair either(bool second, Pair a, const Pair& b) {
  if (second) {
    a.key = b.key;
    a.value = b.value;
  }
  return a;
}

}  // namespace detail

/// The pair with the smaller value. Of two equivalent values, that with the lower key wins; so it does in `arg_max`.
struct arg_min {
  template <class Key, class Value>
  LANEWISE_HOST_DEVICE constexpr key_value_pair<Key, Value> operator()(const key_value_pair<Key, Value>& a,
                                                                       const key_value_pair<Key, Value>& b) const {
    const bool second = b.value < a.value || (!(a.value < b.value) && b.key < a.key);
    return detail::either(second, a, b);
  }
};

struct arg_max {
  template <class Key, class Value>
  LANEWISE_HOST_DEVICE constexpr key_value_pair<Key, Value> operator()(const key_value_pair<Key, Value>& a,
                                                                       const key_value_pair<Key, Value>& b) const {
    const bool second = a.value < b.value || (!(b.value < a.value) && b.key < a.key);
    return detail::either(second, a, b);
  }
};

}  // namespace lanewise
