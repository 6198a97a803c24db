#pragma once

// Inputs, made on the device.

#include <lanewise/core/attributes.hpp>

#include <cstdint>
#include <type_traits>

namespace lanewise::bench {

/// Uniform bits for integers. Floats are small whole numbers of either sign, whose sums are exact in any order, so
/// that two libraries' outputs can be compared.
template <class T>
struct random_item {
  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    std::uint64_t bits = index + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * 0x9e3779b97f4a7c15U;
    bits ^= bits >> 32U;
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(bits % 201) - 100;
    } else {
      return static_cast<T>(bits);
    }
  }
};

/// An item of 16 bytes.
struct pair_of_doubles {
  double first;
  double second;

  bool operator==(const pair_of_doubles&) const = default;

  friend LANEWISE_HOST_DEVICE pair_of_doubles operator+(pair_of_doubles left, pair_of_doubles right) {
    return {left.first + right.first, left.second + right.second};
  }
};

/// Shares are counted in these parts, so that an item's lowest byte can decide.
inline constexpr unsigned all_shares = 256;

template <class T>
struct in_share {
  unsigned shares;
  LANEWISE_HOST_DEVICE bool operator()(T value) const {
    std::uint8_t lowest = 0;
    __builtin_memcpy(&lowest, &value, 1);
    return lowest < shares;
  }
};

/// Keys whose runs begin at random, at the given share of positions.
template <class T>
struct run_key {
  unsigned shares;
  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    if (shares == 0) return 0;
    while (index > 0 && !in_share<std::uint32_t>{shares}(random_item<std::uint32_t>{}(index))) --index;
    return static_cast<T>(index);
  }
};

/// Segment i is about 1 / (i + 16) as long as the input is, times a constant: a few are huge, and most are tiny.
struct power_law_boundary {
  std::uint64_t segments;
  std::uint64_t size;

  LANEWISE_HOST_DEVICE int operator()(std::uint64_t index) const {
    // Fixed point, with a logarithm that is straight between powers of two, so that it rises with every index.
    const auto logarithm = [](std::uint64_t x) {
      unsigned whole = 0;
      while (x >> whole > 1) ++whole;
      return ((std::uint64_t{whole} - 5) << 28U) + ((x << 28U) >> whole);
    };
    return static_cast<int>(logarithm(index + 16) * size / logarithm(segments + 16));
  }
};

/// Each boundary between segments lies anywhere within its stride, so lengths run from 0 to twice the mean.
struct boundary {
  std::uint64_t mean;
  std::uint64_t size;
  LANEWISE_HOST_DEVICE int operator()(std::uint64_t index) const {
    const std::uint64_t at = index == 0 ? 0 : (index * mean) + (random_item<std::uint32_t>{}(index) % mean);
    return static_cast<int>(at < size ? at : size);
  }
};

}  // namespace lanewise::bench
