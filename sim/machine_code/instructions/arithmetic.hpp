#pragma once

// Functions of one lane that several tables use.

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <type_traits>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

template <class T>
inline constexpr unsigned width_of = sizeof(T) * 8;

/// Only the low bits of a shift count.
template <std::integral T>
constexpr T shift_left(T value, u32 count) {
  return static_cast<T>(static_cast<u64>(value) << count % width_of<T>);
}

template <std::integral T>
constexpr T shift_right(T value, u32 count) {
  return static_cast<T>(value >> count % width_of<T>);
}

/// `width` bits from `offset`, with their sign if T has one.
template <std::integral T>
constexpr T bit_field(T value, u32 offset, u32 width) {
  if (width == 0) return 0;
  const u32 unused = width_of<T> - std::min(width, width_of<T>);
  return shift_right(shift_left(shift_right(value, offset), unused), unused);
}

template <std::unsigned_integral T>
constexpr T reverse_bits(T value) {
  T reversed = 0;
  for (unsigned bit = 0; bit < width_of<T>; ++bit) reversed |= (value >> bit & 1U) << (width_of<T> - 1 - bit);
  return reversed;
}

// These three give -1 if there is no such bit.

template <std::unsigned_integral T>
constexpr i32 first_one_from_top(T value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <std::unsigned_integral T>
constexpr i32 first_one_from_bottom(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

template <std::signed_integral T>
constexpr i32 first_unlike_sign(T value) {
  return first_one_from_top(static_cast<std::make_unsigned_t<T>>(value < 0 ? ~value : value));
}

/// A NaN loses to a number, and -0 is less than +0.
template <std::floating_point T>
T least_number(T a, T b) {
  if (std::isnan(a) || std::isnan(b)) return !std::isnan(a) ? a : !std::isnan(b) ? b : a + b;
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

template <std::floating_point T>
T greatest_number(T a, T b) {
  return -least_number(-a, -b);
}

inline f32 from_bfloat(u32 bits) { return std::bit_cast<f32>(bits << 16U); }

/// Rounds to the nearest, and ties to even.
inline u32 to_bfloat(f32 value) {
  const auto bits = std::bit_cast<u32>(value);
  return std::isnan(value) ? bits >> 16U | 0x40U : (bits + 0x7fffU + (bits >> 16U & 1U)) >> 16U;
}

inline f32 from_half(u32 bits) { return std::bit_cast<f16>(static_cast<u16>(bits)); }
inline u32 to_half(f32 value) { return std::bit_cast<u16>(static_cast<f16>(value)); }

}  // namespace lanewise::sim::machine_code
