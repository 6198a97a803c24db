#pragma once

#include <lanewise/core/operators.hpp>
#include <lanewise/properties/trial.hpp>

#include <cstdint>
#include <limits>
#include <vector>

#include "oracle/stable_order.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/labels.hpp"

// Keys for comparison sorts and merges: integers, and `numbered` items that know their index and have a weight.
namespace lanewise::properties {

/// Sets `*misused` for anything but a real item, whose weight is odd and below 2^16.
struct lighter {
  unsigned* misused;
  bool erratic = false;  ///< It then gives no order at all, as `<` does among NaNs.

  template <class T>
  LANEWISE_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    if (!a.intact() || !b.intact() || (a.last() & b.last() & 1U) == 0 || (a.last() | b.last()) > 0xffff) *misused = 1;
    return erratic ? noise(a.first(), b.first()) % 2 == 0 : a.last() < b.last();
  }
};

/// Random, rising or falling keys, of few or many values. Integers reach both ends of their range.
class compared_keys {
 public:
  explicit compared_keys(trial& current)
      : seed_(current.seed("data")),
        distinct_(std::uint64_t{1} << current.number("key_bits", 12)),
        trend_(current.number("trend", 4)) {}

  template <class T>
  std::vector<T> make(std::size_t size) const {
    std::vector<T> keys;
    for (std::size_t index = 0; index < size; ++index) {
      const std::uint64_t level =
          trend_ < 3 ? noise(seed_, index) % distinct_ : (trend_ == 3 ? index : size - 1 - index) * distinct_ / size;
      if constexpr (std::is_integral_v<T>) {
        // The levels straddle the point where the type wraps round.
        keys.push_back(static_cast<T>(std::uint64_t{std::numeric_limits<T>::max()} + level - (distinct_ / 2) + 1));
      } else {
        keys.emplace_back(static_cast<std::uint32_t>(index), static_cast<std::uint32_t>((2 * level) + 1));
      }
    }
    return keys;
  }

  template <class Compare>
  Compare compare() const {
    if constexpr (std::same_as<Compare, lighter>) {
      return {misused_.data()};
    } else {
      return {};
    }
  }

  template <class Compare, class T>
  static std::vector<unsigned> order(const std::vector<T>& keys) {
    return oracle::stable_order(keys, [](const T& a, const T& b) {
      if constexpr (std::is_integral_v<T>) {
        return std::same_as<Compare, less<>> ? a < b : b < a;
      } else {
        return a.last() < b.last();
      }
    });
  }

  void check_operands() const { require(!misused_.is_set(), "the comparison was given something other than a key"); }

 private:
  std::uint64_t seed_;
  std::uint64_t distinct_;
  std::uint64_t trend_;
  device_flag misused_;
};

/// Values that differ from each other.
template <class T>
std::vector<T> distinct_values(std::size_t size) {
  std::vector<T> values;
  for (std::size_t index = 0; index < size; ++index) values.push_back(labelled<T>(0, index, 1));
  return values;
}

}  // namespace lanewise::properties
