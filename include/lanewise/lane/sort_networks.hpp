#pragma once

// Sorts of one thread's items. Every index is a constant, so the items stay in registers.

#include <lanewise/core/extent.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/lane/choose.hpp>
#include <lanewise/lane/pairs.hpp>

#include <bit>
#include <limits>

namespace lanewise::detail {

template <item T>
LANEWISE_DEVICE void swap_if(bool swapped, T& a, T& b) {
  const T first = detail::choose(swapped, b, a);
  b = detail::choose(swapped, a, b);
  a = first;
}

/// Odd-even transposition. Only neighbours trade places, which keeps it stable.
template <item Key, unsigned Count, item Value, class Compare, tile_extent Extent>
LANEWISE_DEVICE void stable_network(sorted_pairs<Key, Count, Value>& pairs, Compare& compare, Extent held) {
  LANEWISE_UNROLL
  for (unsigned pass = 0; pass < Count; ++pass) {
    LANEWISE_UNROLL
    for (unsigned i = (pass % 2) + 1; i < Count; i += 2) {
      const bool swapped = holds(held, i) && compare(pairs.keys[i], pairs.keys[i - 1]);
      detail::swap_if(swapped, pairs.keys[i - 1], pairs.keys[i]);
      if constexpr (has_values<Value>) detail::swap_if(swapped, pairs.values[i - 1], pairs.values[i]);
    }
  }
}

template <class Compare, class Key>
concept ascending = std::same_as<Compare, less<Key>> || std::same_as<Compare, less<>>;

template <class Compare, class Key>
concept descending = std::same_as<Compare, greater<Key>> || std::same_as<Compare, greater<>>;

/// Equivalent keys are then identical, so nobody can tell an unstable sort from a stable one, or padding from a key.
template <class Compare, class Key>
concept integer_order = std::integral<Key> && (ascending<Compare, Key> || descending<Compare, Key>);

template <std::integral Key, integer_order<Key> Compare>
inline constexpr Key last_key =
    ascending<Compare, Key> ? std::numeric_limits<Key>::max() : std::numeric_limits<Key>::min();

/// The one of two integers that goes first, or else the other.
template <class Compare, std::integral Key>
LANEWISE_DEVICE Key first_or_last(bool first, Key a, Key b) {
  const Key smaller = b < a ? b : a;
  const Key larger = a < b ? b : a;
  return first == ascending<Compare, Key> ? smaller : larger;
}

template <class Compare, std::integral Key>
LANEWISE_DEVICE void put_in_order(Key& a, Key& b) {
  const Key first = first_or_last<Compare>(true, a, b);
  b = first_or_last<Compare>(false, a, b);
  a = first;
}

/// Batcher's merge exchange, on each stretch of Length keys. The letters are those of Knuth's Algorithm 5.2.2M.
template <class Compare, unsigned Length, unsigned P = std::bit_ceil(Length) / 2, unsigned Q = P, unsigned R = 0,
          unsigned D = P, std::integral Key, unsigned Count>
LANEWISE_DEVICE void merge_exchange([[maybe_unused]] item_array<Key, Count>& keys) {
  if constexpr (P > 0) {
    LANEWISE_UNROLL
    for (unsigned i = 0; i + D < Count; ++i) {
      if ((i % Length) + D < Length && ((i % Length) & P) == R) put_in_order<Compare>(keys[i], keys[i + D]);
    }
    if constexpr (Q != P) {
      merge_exchange<Compare, Length, P, Q / 2, P, Q - P>(keys);
    } else {
      merge_exchange<Compare, Length, P / 2, std::bit_ceil(Length) / 2>(keys);
    }
  }
}

/// Sorts each stretch of Length keys, given that it is bitonic. Only an even length can be halved.
template <class Compare, unsigned Length, std::integral Key, unsigned Count>
LANEWISE_DEVICE void sort_bitonic(item_array<Key, Count>& keys) {
  if constexpr (Length % 2 == 0) {
    LANEWISE_UNROLL
    for (unsigned i = 0; i + (Length / 2) < Count; ++i) {
      if (i % Length < Length / 2) put_in_order<Compare>(keys[i], keys[i + (Length / 2)]);
    }
    sort_bitonic<Compare, Length / 2>(keys);
  } else {
    merge_exchange<Compare, Length>(keys);
  }
}

}  // namespace lanewise::detail
