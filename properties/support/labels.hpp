#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "properties/support/interval.hpp"
#include "properties/support/noise.hpp"
#include "properties/support/pattern.hpp"

// Items for predicates. Each has a label from 1 to 3, which is all that a predicate decides by, and other bits that
// tell it from its neighbours. An item is an unsigned integer or a `numbered`, which also knows its index.
namespace lanewise::properties {

template <std::size_t Bytes>
using numbered = interval<std::uint32_t, Bytes>;

template <class T>
T labelled(std::uint64_t seed, std::size_t index, unsigned label) {
  const std::uint64_t bits = noise(seed, index) * 4 + label;
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(bits);
  } else {
    return T(static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(bits));
  }
}

/// 0 for zeros and for a damaged item.
template <class T>
LANEWISE_HOST_DEVICE unsigned label_of(const T& item) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<unsigned>(item % 4);
  } else {
    return item.intact() ? item.last() % 4 : 0;
  }
}

/// Runs of equal labels, which begin where `heads` picks.
template <class T>
std::vector<T> labelled_runs(std::uint64_t seed, std::size_t size, const pattern& heads) {
  std::vector<T> items;
  unsigned label = 1;
  for (std::size_t index = 0; index < size; ++index) {
    if (heads.picks(seed, index)) label = label % 3 + 1;
    items.push_back(labelled<T>(seed + 1, index, label));
  }
  return items;
}

/// Sets `*misused` for a lower label, which is no item at all or one that an earlier predicate took.
struct has_label {
  unsigned wanted;
  unsigned* misused;

  template <class T>
  LANEWISE_HOST_DEVICE bool operator()(const T& item) const {
    const unsigned label = label_of(item);
    if (label < wanted) *misused = 1;
    return label == wanted;
  }
};

/// Sets `*misused` for anything but an item and the one after it.
struct same_label {
  unsigned* misused;

  template <class T>
  LANEWISE_HOST_DEVICE bool operator()(const T& earlier, const T& later) const {
    if (label_of(earlier) == 0 || label_of(later) == 0) *misused = 1;
    if constexpr (!std::is_integral_v<T>) {
      if (earlier.first() + 1 != later.first()) *misused = 1;
    }
    return label_of(earlier) == label_of(later);
  }
};

/// The same relation, for the oracle.
inline constexpr auto labels_match = [](const auto& earlier, const auto& later) {
  return label_of(earlier) == label_of(later);
};

}  // namespace lanewise::properties
