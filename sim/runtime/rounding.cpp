#include <lanewise/sim/hip/rounding.hpp>

#include <cfenv>
#include <cmath>

#include "engine/number_formats.hpp"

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

number_format format_with(int exponent_bits) { return exponent_bits == 5 ? number_format::f16 : number_format::bf16; }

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

double to_whole(rounding mode, double value) { return static_cast<double>(to_whole_number(mode, value)); }

std::uint16_t to_16_bits(rounding mode, const exact_number& value, int exponent_bits) {
  return static_cast<std::uint16_t>(to_format(format_with(exponent_bits), mode, value));
}

float from_16_bits(std::uint16_t bits, int exponent_bits) {
  return static_cast<float>(from_format(format_with(exponent_bits), bits));
}

}  // namespace lanewise::sim::detail
