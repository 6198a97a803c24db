#pragma once

// HIP's complex numbers, which are vectors of two.

#ifdef LANEWISE_SIM_PLAIN_CXX
#include <hip/hip_runtime_api.h>

#include <cmath>
#else
#include <hip/hip_runtime.h>
#endif

LANEWISE_SIM_BEGIN_HOST_DEVICE

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define LANEWISE_SIM_COMPLEX(Complex, Real, f)                                                                  \
  using Complex = HIP_vector_type<Real, 2>;                                                                     \
  constexpr Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; }                     \
  constexpr Real hipCreal##f(Complex z) { return z.x; }                                                         \
  constexpr Real hipCimag##f(Complex z) { return z.y; }                                                         \
  constexpr Real hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }                                      \
  inline Real hipCabs##f(Complex z) { return hypot##f(z.x, z.y); }                                              \
  constexpr Complex hipConj##f(Complex z) { return {z.x, -z.y}; }                                               \
  constexpr Complex hipCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }                         \
  constexpr Complex hipCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }                         \
  constexpr Complex hipCmul##f(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y}; } \
  constexpr Complex hipCfma##f(Complex a, Complex b, Complex c) { return hipCadd##f(hipCmul##f(a, b), c); }     \
  constexpr Complex hipCdiv##f(Complex a, Complex b) {                                                          \
    const Complex product = hipCmul##f(a, hipConj##f(b));                                                       \
    return {product.x / hipCsqabs##f(b), product.y / hipCsqabs##f(b)};                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)
LANEWISE_SIM_COMPLEX(hipFloatComplex, float, f)
LANEWISE_SIM_COMPLEX(hipDoubleComplex, double, )
#undef LANEWISE_SIM_COMPLEX

using hipComplex = hipFloatComplex;
constexpr hipComplex make_hipComplex(float real, float imaginary) { return {real, imaginary}; }
constexpr hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) { return {z.x, z.y}; }
constexpr hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) { return {z.x, z.y}; }

LANEWISE_SIM_END_HOST_DEVICE
