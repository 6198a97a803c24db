// The C library has no hooks, so the checks would miss the results that its math functions store through pointers.
// The linker's --wrap sends each call here.

#include "runtime/instrumentation.hpp"

namespace {

template <class T>
T* stored(T* result, const void* caller) {
  namespace detail = lanewise::sim::detail;
  detail::announce_access(
      {.address = result, .size = sizeof(T), .kind = detail::access_kind::write, .alignment = alignof(T)}, caller);
  return result;
}

template <class Real>
void store_sine_and_cosine(void (*compute)(Real, Real*, Real*), Real angle, Real* sine, Real* cosine,
                           const void* caller) {
  Real its_sine{};
  Real its_cosine{};
  compute(angle, &its_sine, &its_cosine);
  *stored(sine, caller) = its_sine;
  *stored(cosine, caller) = its_cosine;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): `Real` is a type.
#define LANEWISE_MATH_HOOKS(Real, suffix)                                                           \
  void __real_sincos##suffix(Real angle, Real* sine, Real* cosine);                                 \
  Real __real_modf##suffix(Real value, Real* whole);                                                \
  Real __real_frexp##suffix(Real value, int* exponent);                                             \
  Real __real_remquo##suffix(Real value, Real divisor, int* quotient);                              \
  void __wrap_sincos##suffix(Real angle, Real* sine, Real* cosine) {                                \
    store_sine_and_cosine(__real_sincos##suffix, angle, sine, cosine, __builtin_return_address(0)); \
  }                                                                                                 \
  Real __wrap_modf##suffix(Real value, Real* whole) {                                               \
    return __real_modf##suffix(value, stored(whole, __builtin_return_address(0)));                  \
  }                                                                                                 \
  Real __wrap_frexp##suffix(Real value, int* exponent) {                                            \
    return __real_frexp##suffix(value, stored(exponent, __builtin_return_address(0)));              \
  }                                                                                                 \
  Real __wrap_remquo##suffix(Real value, Real divisor, int* quotient) {                             \
    return __real_remquo##suffix(value, divisor, stored(quotient, __builtin_return_address(0)));    \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
LANEWISE_MATH_HOOKS(double, )
LANEWISE_MATH_HOOKS(float, f)
}
