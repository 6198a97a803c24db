#pragma once

#include <lanewise/lane/items.hpp>

namespace lanewise {

/// The value type of a sort of keys alone.
struct no_value {};

template <item Key, unsigned Count, item Value, arrangement Arrangement = blocked>
struct sorted_pairs {
  item_array<Key, Count, Arrangement> keys;
  item_array<Value, Count, Arrangement> values;
};

namespace detail {

template <class Value>
inline constexpr bool has_values = !std::same_as<Value, no_value>;

}  // namespace detail
}  // namespace lanewise
