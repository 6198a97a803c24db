#pragma once

// HIP's arithmetic and conversions with a rounding mode: _rn to nearest, _rz to zero, _ru up and _rd down.

#include <lanewise/sim/cxx17.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace lanewise::sim::detail {

enum class rounding : std::uint8_t { rn, rz, ru, rd };
enum class arithmetic : std::uint8_t { add, multiply, divide, square_root, multiply_add };

/// Each operation takes as many of the operands as it needs. `Real` is float or double.
template <class Real>
Real compute(rounding mode, arithmetic operation, Real a, Real b = 0, Real c = 0);

template <class Item>
inline constexpr bool builtin_number =
    std::conjunction_v<std::negation<std::is_class<Item>>, std::is_convertible<Item, long double>>;

/// Any integer or double, exactly, as a sum. A long double would do, but a GPU's is only a double.
struct exact_number {
  template <class Number, only_if<builtin_number<Number>> = 0>
  exact_number(Number value) : high(static_cast<double>(value)) {
    if constexpr (std::is_integral_v<Number> && sizeof(Number) == sizeof(double)) {
      constexpr Number low_unit = 2048;
      high = static_cast<double>(value - value % low_unit);
      low = static_cast<double>(value % low_unit);
    } else if constexpr (std::is_same_v<Number, long double>) {
      if (__builtin_isfinite(high)) low = static_cast<double>(value - high);
    }
  }

  [[nodiscard]] long double sum() const { return low == 0 ? high : static_cast<long double>(high) + low; }

  double high;
  double low = 0;
};

template <class Real>
Real to_real(rounding mode, const exact_number& value);

double to_whole(rounding mode, double value);

/// As on a GPU, it saturates, and a NaN gives 0.
template <class Integer>
Integer to_integer(rounding mode, double value) {
  using limits = std::numeric_limits<Integer>;
  const double whole = to_whole(mode, value);
  if (whole >= static_cast<double>(limits::max())) return limits::max();
  if (whole <= static_cast<double>(limits::min())) return limits::min();
  return __builtin_isnan(whole) ? Integer{0} : static_cast<Integer>(whole);
}

/// Conversions for a format of 16 bits: half has 5 exponent bits, and bfloat16 has 8.
std::uint16_t to_16_bits(rounding mode, const exact_number& value, int exponent_bits);
float from_16_bits(std::uint16_t bits, int exponent_bits);

}  // namespace lanewise::sim::detail

#define LANEWISE_SIM_ROUNDED(Real, name, mode, parameters, operation, ...)                            \
  inline Real name##_##mode parameters {                                                              \
    namespace detail = lanewise::sim::detail;                                                         \
    return detail::compute<Real>(detail::rounding::mode, detail::arithmetic::operation, __VA_ARGS__); \
  }

#define LANEWISE_SIM_CONVERSION(name, mode, From, To, convert)                               \
  inline To name##_##mode(From value) {                                                      \
    return lanewise::sim::detail::convert<To>(lanewise::sim::detail::rounding::mode, value); \
  }

#define LANEWISE_SIM_ROUNDED_FUNCTIONS(Real, letter, fused, mode)                          \
  LANEWISE_SIM_ROUNDED(Real, __##letter##add, mode, (Real a, Real b), add, a, b)           \
  LANEWISE_SIM_ROUNDED(Real, __##letter##sub, mode, (Real a, Real b), add, a, -b)          \
  LANEWISE_SIM_ROUNDED(Real, __##letter##mul, mode, (Real a, Real b), multiply, a, b)      \
  LANEWISE_SIM_ROUNDED(Real, __##letter##div, mode, (Real a, Real b), divide, a, b)        \
  LANEWISE_SIM_ROUNDED(Real, __##letter##rcp, mode, (Real a), divide, 1, a)                \
  LANEWISE_SIM_ROUNDED(Real, __##letter##sqrt, mode, (Real a), square_root, a)             \
  LANEWISE_SIM_ROUNDED(Real, fused, mode, (Real a, Real b, Real c), multiply_add, a, b, c) \
  LANEWISE_SIM_CONVERSION(__##Real##2int, mode, Real, int, to_integer)                     \
  LANEWISE_SIM_CONVERSION(__##Real##2uint, mode, Real, unsigned, to_integer)               \
  LANEWISE_SIM_CONVERSION(__##Real##2ll, mode, Real, long long, to_integer)                \
  LANEWISE_SIM_CONVERSION(__##Real##2ull, mode, Real, unsigned long long, to_integer)      \
  LANEWISE_SIM_CONVERSION(__int2##Real, mode, int, Real, to_real)                          \
  LANEWISE_SIM_CONVERSION(__uint2##Real, mode, unsigned, Real, to_real)                    \
  LANEWISE_SIM_CONVERSION(__ll2##Real, mode, long long, Real, to_real)                     \
  LANEWISE_SIM_CONVERSION(__ull2##Real, mode, unsigned long long, Real, to_real)

#define LANEWISE_SIM_ROUNDING_MODE(mode)                 \
  LANEWISE_SIM_ROUNDED_FUNCTIONS(float, f, __fmaf, mode) \
  LANEWISE_SIM_ROUNDED_FUNCTIONS(double, d, __fma, mode) \
  LANEWISE_SIM_CONVERSION(__double2float, mode, double, float, to_real)

LANEWISE_SIM_ROUNDING_MODE(rn)
LANEWISE_SIM_ROUNDING_MODE(rz)
LANEWISE_SIM_ROUNDING_MODE(ru)
LANEWISE_SIM_ROUNDING_MODE(rd)
#undef LANEWISE_SIM_ROUNDING_MODE
#undef LANEWISE_SIM_ROUNDED_FUNCTIONS
#undef LANEWISE_SIM_CONVERSION
#undef LANEWISE_SIM_ROUNDED
