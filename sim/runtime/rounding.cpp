#include <lanewise/sim/hip/rounding.hpp>

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace lanewise::sim::detail {
namespace {

/// `calculate` must read its operands through `volatile`, or the compiler may do the work before the mode is set.
template <class Calculate>
auto under(rounding mode, Calculate calculate) {
  constexpr int host_modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  const int saved = std::fegetround();
  std::fesetround(host_modes[static_cast<int>(mode)]);
  const volatile auto result = calculate();
  std::fesetround(saved);
  return result;
}

template <class Real>
Real whole_part(rounding mode, Real value) {
  if (mode == rounding::rn) return std::rint(value);
  if (mode == rounding::rz) return std::trunc(value);
  return mode == rounding::ru ? std::ceil(value) : std::floor(value);
}

struct format_16 {
  explicit format_16(int exponent_bits)
      : fraction_bits(15 - exponent_bits),
        least_exponent(2 - (1 << (exponent_bits - 1))),
        infinity(((1 << exponent_bits) - 1) << fraction_bits) {}

  static constexpr int sign = 0x8000;
  int fraction_bits;
  int least_exponent;  ///< Of a normal number.
  int infinity;
};

}  // namespace

template <class Real>
Real compute(rounding mode, arithmetic operation, Real a, Real b, Real c) {
  const volatile Real operands[] = {a, b, c};
  return under(mode, [&]() -> Real {
    switch (operation) {
      case arithmetic::add:
        return operands[0] + operands[1];
      case arithmetic::multiply:
        return operands[0] * operands[1];
      case arithmetic::divide:
        return operands[0] / operands[1];
      case arithmetic::square_root:
        return std::sqrt(operands[0]);
      case arithmetic::multiply_add:
        break;
    }
    return std::fma(operands[0], operands[1], operands[2]);
  });
}

template <class Real>
Real to_real(rounding mode, const exact_number& value) {
  const volatile long double operand = value.sum();
  return under(mode, [&] { return static_cast<Real>(operand); });
}

template float compute(rounding, arithmetic, float, float, float);
template double compute(rounding, arithmetic, double, double, double);
template float to_real(rounding, const exact_number&);
template double to_real(rounding, const exact_number&);

double to_whole(rounding mode, double value) { return whole_part(mode, value); }

std::uint16_t to_16_bits(rounding mode, const exact_number& value, int exponent_bits) {
  const long double exact = value.sum();
  const format_16 format(exponent_bits);
  const int sign = std::signbit(exact) ? format_16::sign : 0;
  if (std::isnan(exact)) return static_cast<std::uint16_t>(sign | format.infinity | 1 << (format.fraction_bits - 1));
  if (std::isinf(exact)) return static_cast<std::uint16_t>(sign | format.infinity);

  // A significand that rounds up to a power of two carries into the exponent.
  const int exponent = std::max(exact == 0 ? format.least_exponent : std::ilogb(exact), format.least_exponent);
  const int significand =
      std::abs(static_cast<int>(whole_part(mode, std::ldexp(exact, format.fraction_bits - exponent))));
  const int magnitude = ((exponent - format.least_exponent) << format.fraction_bits) + significand;
  const bool may_overflow = mode == rounding::rn || mode == (sign == 0 ? rounding::ru : rounding::rd);
  return static_cast<std::uint16_t>(sign | std::min(magnitude, format.infinity - (may_overflow ? 0 : 1)));
}

float from_16_bits(std::uint16_t bits, int exponent_bits) {
  const format_16 format(exponent_bits);
  const int magnitude = bits & ~format_16::sign;
  const int steps = std::max((magnitude >> format.fraction_bits) - 1, 0);
  float value = std::ldexp(static_cast<float>(magnitude - (steps << format.fraction_bits)),
                           format.least_exponent + steps - format.fraction_bits);
  if (magnitude >= format.infinity) value = magnitude == format.infinity ? INFINITY : NAN;
  return (bits & format_16::sign) == 0 ? value : -value;
}

}  // namespace lanewise::sim::detail
