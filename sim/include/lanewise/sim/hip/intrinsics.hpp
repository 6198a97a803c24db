#pragma once

// HIP's integer and cast intrinsics, and its loads and stores with cache hints.

#include <lanewise/sim/hip/coordinates.hpp>
#include <lanewise/sim/hip/qualifiers.hpp>

// The C header also puts the overloads for float, such as sqrt and isnan, in the global namespace, as HIP does.
#include <math.h>    // NOLINT(modernize-deprecated-headers)
#include <stdlib.h>  // NOLINT(modernize-deprecated-headers)

#include <cstdint>
#include <type_traits>

// Plain overloads, so that they win over std::min and a program's own templates, as HIP's do.
#define LANEWISE_SIM_MIN_MAX(left, right)                                                                     \
  constexpr std::common_type_t<left, right> min(left a, right b) {                                            \
    using common = std::common_type_t<left, right>;                                                           \
    return static_cast<common>(b) < static_cast<common>(a) ? static_cast<common>(b) : static_cast<common>(a); \
  }                                                                                                           \
  constexpr std::common_type_t<left, right> max(left a, right b) {                                            \
    using common = std::common_type_t<left, right>;                                                           \
    return static_cast<common>(a) < static_cast<common>(b) ? static_cast<common>(b) : static_cast<common>(a); \
  }

LANEWISE_SIM_MIN_MAX(int, int)
LANEWISE_SIM_MIN_MAX(unsigned, unsigned)
LANEWISE_SIM_MIN_MAX(long, long)
LANEWISE_SIM_MIN_MAX(unsigned long, unsigned long)
LANEWISE_SIM_MIN_MAX(long long, long long)
LANEWISE_SIM_MIN_MAX(unsigned long long, unsigned long long)
#undef LANEWISE_SIM_MIN_MAX

inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }

namespace lanewise::sim::detail {
template <class Left, class Right, class... None>
using if_mixed = only_if<std::is_arithmetic_v<Left> && std::is_arithmetic_v<Right> && !std::is_same_v<Left, Right> &&
                         sizeof...(None) == 0>;
}  // namespace lanewise::sim::detail

// The empty pack makes these yield to a program's own templates.
template <class Left, class Right, class... None, lanewise::sim::detail::if_mixed<Left, Right, None...> = 0>
constexpr auto min(Left a, Right b, None... /*none*/) {
  return min(static_cast<decltype(a + b)>(a), static_cast<decltype(a + b)>(b));
}

template <class Left, class Right, class... None, lanewise::sim::detail::if_mixed<Left, Right, None...> = 0>
constexpr auto max(Left a, Right b, None... /*none*/) {
  return max(static_cast<decltype(a + b)>(a), static_cast<decltype(a + b)>(b));
}

namespace lanewise::sim::detail {
/// CUDA's counts of bits are signed, and HIP's are not.
using bit_count = std::conditional_t<compiled_target == target::sm_90, int, unsigned>;
}  // namespace lanewise::sim::detail

constexpr lanewise::sim::detail::bit_count __popc(unsigned bits) {
  return static_cast<lanewise::sim::detail::bit_count>(__builtin_popcountll(bits));
}
constexpr lanewise::sim::detail::bit_count __popcll(unsigned long long bits) {
  return static_cast<lanewise::sim::detail::bit_count>(__builtin_popcountll(bits));
}
constexpr int __clz(int bits) { return bits == 0 ? 32 : __builtin_clz(static_cast<unsigned>(bits)); }
constexpr int __clzll(long long bits) {
  return bits == 0 ? 64 : __builtin_clzll(static_cast<unsigned long long>(bits));
}

template <class Bits, lanewise::sim::detail::only_if<std::is_integral_v<Bits>> = 0>
constexpr lanewise::sim::detail::bit_count __ffs(Bits bits) {
  return static_cast<lanewise::sim::detail::bit_count>(__builtin_ffs(static_cast<int>(bits)));
}

template <class Bits, lanewise::sim::detail::only_if<std::is_integral_v<Bits>> = 0>
constexpr lanewise::sim::detail::bit_count __ffsll(Bits bits) {
  return static_cast<lanewise::sim::detail::bit_count>(__builtin_ffsll(static_cast<long long>(bits)));
}

/// The place of the `offset`th set bit from `base`, upwards or downwards, or all ones. With 0, only `base` counts.
constexpr unsigned __fns32(unsigned mask, unsigned base, int offset) {
  long long left = offset == 0 ? 1 : offset < 0 ? -1LL * offset : offset;
  for (unsigned place = base; place < 32; offset < 0 ? --place : ++place) {
    if ((mask >> place & 1U) != 0 && --left == 0) return place;
    if (offset == 0) break;
  }
  return ~0U;
}

constexpr unsigned long long __brevll(unsigned long long bits) {
  bits = (bits & 0x5555555555555555U) << 1U | (bits >> 1U & 0x5555555555555555U);
  bits = (bits & 0x3333333333333333U) << 2U | (bits >> 2U & 0x3333333333333333U);
  bits = (bits & 0x0f0f0f0f0f0f0f0fU) << 4U | (bits >> 4U & 0x0f0f0f0f0f0f0f0fU);
  return __builtin_bswap64(bits);
}
constexpr unsigned __brev(unsigned bits) { return static_cast<unsigned>(__brevll(bits) >> 32U); }

constexpr int __mulhi(int a, int b) { return static_cast<int>(std::int64_t{a} * b >> 32); }
constexpr unsigned __umulhi(unsigned a, unsigned b) { return static_cast<unsigned>(std::uint64_t{a} * b >> 32U); }
constexpr long long __mul64hi(long long a, long long b) { return static_cast<long long>(__int128_t{a} * b >> 64); }
constexpr unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned long long>(__uint128_t{a} * b >> 64U);
}
constexpr int __mul24(int a, int b) { return static_cast<int>(std::int64_t{a << 8 >> 8} * (b << 8 >> 8)); }
constexpr unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffffU) * (b & 0xffffffU); }

constexpr int __hadd(int a, int b) { return static_cast<int>((std::int64_t{a} + b) >> 1); }
constexpr int __rhadd(int a, int b) { return static_cast<int>((std::int64_t{a} + b + 1) >> 1); }
constexpr unsigned __uhadd(unsigned a, unsigned b) { return static_cast<unsigned>((std::uint64_t{a} + b) >> 1U); }
constexpr unsigned __urhadd(unsigned a, unsigned b) { return static_cast<unsigned>((std::uint64_t{a} + b + 1) >> 1U); }
constexpr unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }
constexpr unsigned __sad(int a, int b, unsigned sum) {
  return sum + static_cast<unsigned>(max(a, b)) - static_cast<unsigned>(min(a, b));
}

// A funnel shift takes its count modulo 32, or clamps it if its name ends in c.
constexpr unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count) {
  return static_cast<unsigned>((std::uint64_t{high} << 32U | low) >> min(count, 32U));
}
constexpr unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count) {
  return __funnelshift_rc(low, high, 32 - min(count, 32U));
}
constexpr unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return __funnelshift_rc(low, high, count % 32);
}
constexpr unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return __funnelshift_lc(low, high, count % 32);
}

constexpr unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const std::uint64_t bytes = std::uint64_t{high} << 32U | low;
  unsigned result = 0;
  for (unsigned at = 0; at < 4; ++at)
    result |= static_cast<unsigned>(bytes >> 8 * (selectors >> 4 * at & 7U) & 0xffU) << 8 * at;
  return result;
}

#define LANEWISE_SIM_BIT_FIELDS(suffix, Word, bits)                                            \
  constexpr Word __bitextract_##suffix(Word word, unsigned first, unsigned width) {            \
    return word >> first % (bits) & ((static_cast<Word>(1) << width % (bits)) - 1);            \
  }                                                                                            \
  constexpr Word __bitinsert_##suffix(Word word, Word field, unsigned first, unsigned width) { \
    const Word mask = ((static_cast<Word>(1) << width % (bits)) - 1) << first % (bits);        \
    return (word & ~mask) | (field << first % (bits) & mask);                                  \
  }
LANEWISE_SIM_BIT_FIELDS(u32, std::uint32_t, 32)
LANEWISE_SIM_BIT_FIELDS(u64, std::uint64_t, 64)
#undef LANEWISE_SIM_BIT_FIELDS

constexpr int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
constexpr unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }
constexpr float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
constexpr float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
constexpr long long __double_as_longlong(double value) { return __builtin_bit_cast(long long, value); }
constexpr double __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }

constexpr int __double2hiint(double value) { return static_cast<int>(__double_as_longlong(value) >> 32); }
constexpr int __double2loint(double value) { return static_cast<int>(__double_as_longlong(value)); }
constexpr double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<long long>(high) << 32 | static_cast<unsigned>(low));
}

// A cache hint changes no result.
#define LANEWISE_SIM_HINTED_ACCESS(load, store)                                            \
  template <class T>                                                                       \
  LANEWISE_SIM_WRAPPER T load(const T* address) {                                          \
    return *address;                                                                       \
  }                                                                                        \
  template <class T>                                                                       \
  LANEWISE_SIM_WRAPPER void store(T* address, lanewise::sim::detail::same_type<T> value) { \
    *address = value;                                                                      \
  }
LANEWISE_SIM_HINTED_ACCESS(__ldca, __stwb)
LANEWISE_SIM_HINTED_ACCESS(__ldcg, __stcg)
LANEWISE_SIM_HINTED_ACCESS(__ldcs, __stcs)
LANEWISE_SIM_HINTED_ACCESS(__ldlu, __stwt)
#undef LANEWISE_SIM_HINTED_ACCESS

template <class T>
LANEWISE_SIM_WRAPPER T __ldg(const T* address) {
  return *address;
}

#ifndef __clang__
#define __builtin_nontemporal_load(...) ::__ldcs(__VA_ARGS__)
#define __builtin_nontemporal_store(value, ...) ::__stcs(__VA_ARGS__, value)
#define __builtin_assume(...) static_cast<void>(sizeof(__VA_ARGS__))
#endif
