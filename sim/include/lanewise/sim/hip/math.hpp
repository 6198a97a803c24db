#pragma once

// HIP's math functions that the C library lacks. The fast ones are as exact as the others.

#include <lanewise/sim/hip/coordinates.hpp>

#include <math.h>  // NOLINT(modernize-deprecated-headers): it also has the overloads for float in the global namespace.

namespace lanewise::sim::detail {

double sin_pi(double value);
double cos_pi(double value);
double inverse_erf(double value);
double inverse_erfc(double value);
double scaled_erfc(double value);
double bessel_i(int order, double value);

/// NVIDIA goes through a logarithm, so a negative base gives NaN.
inline float fast_power(float base, float exponent) {
  return coordinates.target == target::sm_90 ? exp2f(exponent * log2f(base)) : powf(base, exponent);
}

template <class Real>
double length(int count, const Real* parts) {
  double total = 0;
  for (int index = 0; index < count; ++index) total = hypot(total, static_cast<double>(parts[index]));
  return total;
}

}  // namespace lanewise::sim::detail

// Templates, so that a program's own function of the same name, or a newer C library's, takes precedence.
// NOLINTBEGIN(bugprone-macro-parentheses): `Real` is a type.
#define LANEWISE_SIM_MATH(name, Real, parameters, ...) \
  template <int = 0>                                   \
  Real name parameters {                               \
    namespace detail = lanewise::sim::detail;          \
    return static_cast<Real>(__VA_ARGS__);             \
  }

#define LANEWISE_SIM_MATH_FUNCTIONS(Real, f)                                                                 \
  LANEWISE_SIM_MATH(rsqrt##f, Real, (Real x), 1 / sqrt(double{x}))                                           \
  LANEWISE_SIM_MATH(rcbrt##f, Real, (Real x), 1 / cbrt(double{x}))                                           \
  LANEWISE_SIM_MATH(sinpi##f, Real, (Real x), detail::sin_pi(x))                                             \
  LANEWISE_SIM_MATH(cospi##f, Real, (Real x), detail::cos_pi(x))                                             \
  LANEWISE_SIM_MATH(erfinv##f, Real, (Real x), detail::inverse_erf(x))                                       \
  LANEWISE_SIM_MATH(erfcinv##f, Real, (Real x), detail::inverse_erfc(x))                                     \
  LANEWISE_SIM_MATH(erfcx##f, Real, (Real x), detail::scaled_erfc(x))                                        \
  LANEWISE_SIM_MATH(normcdf##f, Real, (Real x), erfc(-x / M_SQRT2) / 2)                                      \
  LANEWISE_SIM_MATH(normcdfinv##f, Real, (Real x), -M_SQRT2* detail::inverse_erfc(2.0 * x))                  \
  LANEWISE_SIM_MATH(cyl_bessel_i0##f, Real, (Real x), detail::bessel_i(0, x))                                \
  LANEWISE_SIM_MATH(cyl_bessel_i1##f, Real, (Real x), detail::bessel_i(1, x))                                \
  LANEWISE_SIM_MATH(rhypot##f, Real, (Real x, Real y), 1 / hypot(x, y))                                      \
  LANEWISE_SIM_MATH(norm3d##f, Real, (Real x, Real y, Real z), hypot(hypot(x, y), z))                        \
  LANEWISE_SIM_MATH(rnorm3d##f, Real, (Real x, Real y, Real z), 1 / hypot(hypot(x, y), z))                   \
  LANEWISE_SIM_MATH(norm4d##f, Real, (Real x, Real y, Real z, Real w), hypot(hypot(x, y), hypot(z, w)))      \
  LANEWISE_SIM_MATH(rnorm4d##f, Real, (Real x, Real y, Real z, Real w), 1 / hypot(hypot(x, y), hypot(z, w))) \
  LANEWISE_SIM_MATH(rnorm##f, Real, (int count, const Real* parts), 1 / detail::length(count, parts))        \
  LANEWISE_SIM_MATH(norm##f, Real, (int count, const Real* parts), detail::length(count, parts))             \
  template <int = 0>                                                                                         \
  void sincospi##f(Real x, Real* sine, Real* cosine) {                                                       \
    *sine = sinpi##f(x);                                                                                     \
    *cosine = cospi##f(x);                                                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

LANEWISE_SIM_MATH_FUNCTIONS(double, )
LANEWISE_SIM_MATH_FUNCTIONS(float, f)
LANEWISE_SIM_MATH(fdividef, float, (float a, float b), a / b)
#undef LANEWISE_SIM_MATH_FUNCTIONS
#undef LANEWISE_SIM_MATH

/// NVIDIA multiplies by the reciprocal, which it flushes to 0 past 2^126.
inline float __fdividef(float a, float b) {
  const bool flushes = lanewise::sim::detail::coordinates.target == lanewise::target::sm_90 && fabsf(b) > 0x1p126F;
  return flushes ? a * copysignf(0, b) : a / b;
}
inline float __saturatef(float value) { return fminf(fmaxf(value, 0), 1); }
inline float __frsqrt_rn(float value) { return rsqrtf(value); }

// glibc declares these names but does not export them.
#define __expf(...) ::expf(__VA_ARGS__)
#define __exp10f(...) ::exp10f(__VA_ARGS__)
#define __logf(...) ::logf(__VA_ARGS__)
#define __log2f(...) ::log2f(__VA_ARGS__)
#define __log10f(...) ::log10f(__VA_ARGS__)
#define __sinf(...) ::sinf(__VA_ARGS__)
#define __cosf(...) ::cosf(__VA_ARGS__)
#define __tanf(...) ::tanf(__VA_ARGS__)
#define __sincosf(...) ::sincosf(__VA_ARGS__)
#define __powf(...) ::lanewise::sim::detail::fast_power(__VA_ARGS__)
