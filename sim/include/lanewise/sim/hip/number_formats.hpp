#pragma once

// The formats of numbers that conversions and matrix cores work on. A number's bits travel in the low end of a word.

#include <lanewise/sim/hip/rounding.hpp>

#include <cstdint>

namespace lanewise::sim::detail {

enum class number_format : std::uint8_t {
  f16,
  bf16,
  tf32,  ///< A float whose lowest 13 bits do not count.
  f32,
  f64,
  e4m3,       ///< It has no infinity, and one NaN of each sign.
  e5m2,       ///< The upper byte of an f16.
  e4m3_fnuz,  ///< AMD's two have no infinity, and their NaN stands where -0 would.
  e5m2_fnuz,
  s4,
  u4,
  s8,
  u8,
  s32,
  s32_saturated,  ///< A sum that stops at the limits of an s32.
};

constexpr bool is_integer(number_format format) { return format >= number_format::s4; }

constexpr unsigned width_of(number_format format) {
  constexpr unsigned char widths[]{16, 16, 32, 32, 64, 8, 8, 8, 8, 4, 4, 8, 8, 32, 32};
  return widths[static_cast<unsigned>(format)];
}

/// Rounds to a format of floats. With `saturates`, whatever is too large becomes the largest finite number.
std::uint64_t to_format(number_format format, rounding mode, const exact_number& value, bool saturates = false);

double from_format(number_format format, std::uint64_t bits);

}  // namespace lanewise::sim::detail
