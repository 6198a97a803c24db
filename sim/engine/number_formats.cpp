#include "engine/number_formats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lanewise::sim::detail {
namespace {

struct float_layout {
  int fraction_bits;
  int least_exponent;
  std::uint64_t sign;
  std::uint64_t largest;  ///< The bits of the largest finite number.
  std::uint64_t nan;
  bool has_infinity;  ///< If so, it follows `largest`.
};

constexpr float_layout standard_layout(int exponent_bits, int fraction_bits) {
  const std::uint64_t infinity = ((std::uint64_t{1} << exponent_bits) - 1) << fraction_bits;
  return {.fraction_bits = fraction_bits,
          .least_exponent = 2 - (1 << (exponent_bits - 1)),
          .sign = std::uint64_t{1} << (exponent_bits + fraction_bits),
          .largest = infinity - 1,
          .nan = infinity | std::uint64_t{1} << (fraction_bits - 1),
          .has_infinity = true};
}

/// In the order of `number_format`.
constexpr std::array layouts{standard_layout(5, 10),
                             standard_layout(8, 7),
                             standard_layout(8, 10),
                             standard_layout(8, 23),
                             standard_layout(11, 52),
                             float_layout{3, -6, 0x80, 0x7e, 0x7f, false},
                             standard_layout(5, 2),
                             float_layout{3, -7, 0x80, 0x7f, 0x80, false},
                             float_layout{2, -15, 0x80, 0x7f, 0x80, false}};

const float_layout& layout_of(number_format format) { return layouts.at(static_cast<std::size_t>(format)); }

unsigned unused_bits(number_format format) { return format == number_format::tf32 ? 13 : 0; }

std::uint64_t encode(const float_layout& layout, rounding mode, long double value, bool saturates) {
  const std::uint64_t sign = std::signbit(value) ? layout.sign : 0;
  if (std::isnan(value)) return sign | layout.nan;
  const std::uint64_t overflow = sign | (saturates             ? layout.largest
                                         : layout.has_infinity ? layout.largest + 1
                                                               : layout.nan);
  if (std::isinf(value)) return overflow;

  const int exponent = std::max(value == 0 ? layout.least_exponent : std::ilogb(value), layout.least_exponent);
  const auto significand =
      static_cast<std::uint64_t>(std::abs(to_whole_number(mode, std::ldexp(value, layout.fraction_bits - exponent))));
  // A significand that rounds up to a power of two carries into the exponent.
  const __uint128_t magnitude =
      (static_cast<__uint128_t>(exponent - layout.least_exponent) << layout.fraction_bits) + significand;
  if (magnitude == 0 && layout.nan == layout.sign) return 0;
  if (magnitude <= layout.largest) return sign | static_cast<std::uint64_t>(magnitude);
  return mode == rounding::rn || mode == (sign == 0 ? rounding::ru : rounding::rd) ? overflow : sign | layout.largest;
}

double decode(const float_layout& layout, std::uint64_t bits) {
  const std::uint64_t magnitude = bits & (layout.sign - 1);
  const std::uint64_t steps = std::max<std::uint64_t>(magnitude >> layout.fraction_bits, 1) - 1;
  const int unit_exponent = layout.least_exponent + static_cast<int>(steps) - layout.fraction_bits;
  const auto unit = std::bit_cast<double>(static_cast<std::uint64_t>(unit_exponent + 1023) << 52U);
  double value = static_cast<double>(magnitude - (steps << layout.fraction_bits)) * unit;
  if (magnitude > layout.largest || bits == layout.nan)
    value = layout.has_infinity && magnitude == layout.largest + 1 ? HUGE_VAL : std::nan("");
  return (bits & layout.sign) == 0 ? value : -value;
}

}  // namespace

int least_exponent(number_format format) { return layout_of(format).least_exponent; }

long double to_whole_number(rounding mode, long double value) {
  if (mode == rounding::rn) return std::rint(value);
  if (mode == rounding::rz) return std::trunc(value);
  return mode == rounding::ru ? std::ceil(value) : std::floor(value);
}

std::uint64_t encode(number_format format, rounding mode, long double value, bool saturates) {
  return encode(layout_of(format), mode, value, saturates) << unused_bits(format);
}

std::uint64_t to_format(number_format format, rounding mode, const exact_number& value, bool saturates) {
  return encode(format, mode, value.sum(), saturates);
}

double from_format(number_format format, std::uint64_t bits) {
  if (format == number_format::f64) return std::bit_cast<double>(bits);
  const unsigned spare = 64 - width_of(format);
  bits = bits << spare >> spare;
  if (!is_integer(format)) return decode(layout_of(format), bits >> unused_bits(format));
  if (format == number_format::u4 || format == number_format::u8) return static_cast<double>(bits);
  return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
}

}  // namespace lanewise::sim::detail
