#pragma once

#include <lanewise/core/operators.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#include "oracle/float_sum.hpp"
#include "properties/support/interval.hpp"
#include "properties/support/noise.hpp"

// An algebra pairs an item type with an operator. It gives:
//   item                     the type
//   make(seed, index)        an endless input
//   op(misused)              the operator for the library, which may set *misused if it is given a bad operand
//   reference, combine(a, b) the oracle's form of an item, and the oracle's operator
namespace lanewise::properties {

template <class T>
struct exact_algebra {
  using item = T;
  using reference = T;
};

template <std::unsigned_integral T>
struct wrapping_sum : exact_algebra<T> {
  static T make(std::uint64_t seed, std::size_t index) { return static_cast<T>(noise(seed, index)); }
  static plus<T> op(unsigned* /*misused*/) { return {}; }
  static T combine(T left, T right) { return static_cast<T>(left + right); }
};

/// Rises slowly from below zero, so that the maximum keeps changing and 0 is no identity.
struct running_maximum : exact_algebra<std::int32_t> {
  static item make(std::uint64_t seed, std::size_t index) {
    return static_cast<item>(index + noise(seed, index) % 64) - 9999;
  }
  static maximum<> op(unsigned* /*misused*/) { return {}; }
  static item combine(item left, item right) { return std::max(left, right); }
};

struct running_minimum : exact_algebra<double> {
  static item make(std::uint64_t seed, std::size_t index) { return running_maximum::make(seed, index) / -3.0; }
  static minimum<double> op(unsigned* /*misused*/) { return {}; }
  static item combine(item left, item right) { return std::min(left, right); }
};

/// Even seeds give small whole numbers, whose sums must be exact; odd seeds give fractions of mixed sign and scale.
template <std::floating_point T>
struct float_sum {
  using item = T;
  using reference = oracle::float_sum<T>;

  static T make(std::uint64_t seed, std::size_t index) {
    const std::uint64_t bits = noise(seed, index);
    if (seed % 2 == 0) return static_cast<T>(bits % 4) - 1;
    return std::ldexp(static_cast<T>(static_cast<std::int64_t>(bits >> 8U) - (std::int64_t{1} << 54U)),
                      static_cast<int>(bits % 8) - 60);
  }
  static plus<T> op(unsigned* /*misused*/) { return {}; }
  static reference combine(const reference& left, const reference& right) { return left + right; }
};

/// The same inputs, held to the very bits of adding from left to right.
template <std::floating_point T>
struct sequential_float_sum : float_sum<T> {
  using reference = T;
  static T combine(T left, T right) { return left + right; }
};

/// Reads a word as the map x -> a * x + b, with a in its lower half, and applies `first`, then `second`.
template <std::unsigned_integral T>
struct compose {
  LANEWISE_HOST_DEVICE T operator()(T first, T second) const {
    constexpr unsigned half = std::numeric_limits<T>::digits / 2;
    constexpr std::uint64_t mask = (std::uint64_t{1} << half) - 1;
    const std::uint64_t factor = second & mask;
    const std::uint64_t offset = factor * (std::uint64_t{first} >> half) + (std::uint64_t{second} >> half);
    return static_cast<T>((offset << half) | ((first * factor) & mask));
  }
};

/// Does not commute, on plain integers. Factors are odd, so no input is ever forgotten.
template <std::unsigned_integral T>
struct composition : exact_algebra<T> {
  static constexpr T make(std::uint64_t seed, std::size_t index) { return static_cast<T>(noise(seed, index) | 1U); }
  static compose<T> op(unsigned* /*misused*/) { return {}; }
  static T combine(T left, T right) { return compose<T>{}(left, right); }
};

/// Does not commute, has no identity and checks its operands. Item 0 is the same for every seed.
template <std::unsigned_integral Word, std::size_t Bytes>
struct intervals : exact_algebra<interval<Word, Bytes>> {
  using item = interval<Word, Bytes>;

  static item make(std::uint64_t seed, std::size_t index) {
    constexpr std::uint64_t origin = 7;
    const std::uint64_t length = 2 * (seed % 61) + 1;
    const std::uint64_t last = origin + index * length;
    return item(static_cast<Word>(index == 0 ? origin : last - length + 1), static_cast<Word>(last));
  }
  static join_intervals<Word, Bytes> op(unsigned* misused) { return {misused}; }
  static item combine(const item& left, const item& right) { return item(left.first(), right.last()); }
};

/// Intervals of Bytes bytes, in the widest words that fit.
template <std::size_t Bytes>
using checked =
    intervals<std::conditional_t<Bytes % 4 == 0 && Bytes >= 8, std::uint32_t,
                                 std::conditional_t<Bytes % 2 == 0 && Bytes >= 4, std::uint16_t, std::uint8_t>>,
              Bytes>;

}  // namespace lanewise::properties
