#pragma once

// What the 8-bit floats of CUDA and HIP share: alone, in twos and in fours. They convert, and have no arithmetic.

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <cstdint>
#include <type_traits>

LANEWISE_SIM_BEGIN_HOST_DEVICE

#include <lanewise/sim/hip/number_formats.hpp>

namespace lanewise::sim::detail {

template <class Item>
inline constexpr bool convertible_to_fp8 = builtin_number<Item> || small_float<Item>;

/// The first number goes in the lowest byte.
template <class Storage, class... Numbers>
Storage to_fp8(number_format format, bool saturates, Numbers... numbers) {
  std::uint64_t bytes = 0;
  unsigned shift = 0;
  ((bytes |= to_format(format, rounding::rn, static_cast<double>(numbers), saturates) << shift, shift += 8), ...);
  return static_cast<Storage>(bytes);
}

inline float from_fp8(number_format format, unsigned bytes, unsigned index = 0) {
  return static_cast<float>(from_format(format, bytes >> 8 * index));
}

}  // namespace lanewise::sim::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
/// Defines `prefix_name`, `prefixx2_name` and `prefixx4_name`.
#define LANEWISE_SIM_FP8_TYPES(prefix, name, is_explicit)                                                             \
  struct prefix##_##name {                                                                                            \
    static constexpr auto format = lanewise::sim::detail::number_format::name;                                        \
    prefix##_storage_t __x;                                                                                           \
    prefix##_##name() = default;                                                                                      \
    LANEWISE_SIM_FOR(convertible_to_fp8, Number)                                                                      \
    explicit(is_explicit) prefix##_##name(Number value)                                                               \
        : __x(lanewise::sim::detail::to_fp8<prefix##_storage_t>(format, true, value)) {}                              \
    explicit(is_explicit) operator float() const { return lanewise::sim::detail::from_fp8(format, __x); }             \
    LANEWISE_SIM_FOR(convertible_to_fp8, Number)                                                                      \
    explicit operator Number() const {                                                                                \
      const float value = lanewise::sim::detail::from_fp8(format, __x);                                               \
      if constexpr (std::is_integral_v<Number> && !std::is_same_v<Number, bool>) {                                    \
        return lanewise::sim::detail::to_integer<Number>(lanewise::sim::detail::rounding::rz, value);                 \
      } else {                                                                                                        \
        return static_cast<Number>(value);                                                                            \
      }                                                                                                               \
    }                                                                                                                 \
  };                                                                                                                  \
  struct prefix##x2_##name {                                                                                          \
    prefix##x2_storage_t __x;                                                                                         \
    prefix##x2_##name() = default;                                                                                    \
    template <class Pair, lanewise::sim::detail::only_if<sizeof(Pair) == 2 * sizeof(Pair::y)> = 0>                    \
    explicit prefix##x2_##name(Pair pair)                                                                             \
        : __x(lanewise::sim::detail::to_fp8<prefix##x2_storage_t>(prefix##_##name::format, true, pair.x, pair.y)) {}  \
    explicit operator float2() const {                                                                                \
      const auto at = [this](unsigned index) {                                                                        \
        return lanewise::sim::detail::from_fp8(prefix##_##name::format, __x, index);                                  \
      };                                                                                                              \
      return {at(0), at(1)};                                                                                          \
    }                                                                                                                 \
    explicit operator __half2() const { return __float22half2_rn(static_cast<float2>(*this)); }                       \
  };                                                                                                                  \
  struct prefix##x4_##name {                                                                                          \
    prefix##x4_storage_t __x;                                                                                         \
    prefix##x4_##name() = default;                                                                                    \
    template <class Real>                                                                                             \
    explicit prefix##x4_##name(HIP_vector_type<Real, 4> four)                                                         \
        : __x(lanewise::sim::detail::to_fp8<prefix##x4_storage_t>(prefix##_##name::format, true, four.x, four.y,      \
                                                                  four.z, four.w)) {}                                 \
    LANEWISE_SIM_FOR(small_pair, Pair)                                                                                \
    explicit prefix##x4_##name(Pair low, Pair high) : prefix##x4_##name(make_float4(low.x, low.y, high.x, high.y)) {} \
    explicit operator float4() const {                                                                                \
      const auto at = [this](unsigned index) {                                                                        \
        return lanewise::sim::detail::from_fp8(prefix##_##name::format, __x, index);                                  \
      };                                                                                                              \
      return {at(0), at(1), at(2), at(3)};                                                                            \
    }                                                                                                                 \
  };

#define LANEWISE_SIM_TO_FP8(vendor, Result, name, Source, ...)                                                  \
  inline vendor##_##Result##_storage_t vendor##_cvt_##name##_to_##Result(                                       \
      Source value, vendor##_saturation_t saturation, vendor##_fp8_interpretation_t kind) {                     \
    return lanewise::sim::detail::to_fp8<vendor##_##Result##_storage_t>(lanewise::sim::detail::format_of(kind), \
                                                                        saturation != 0, __VA_ARGS__);          \
  }

/// The conversions of bits. They need the vendor's two enumerations, and a `format_of` for its interpretations.
#define LANEWISE_SIM_FP8_FUNCTIONS(vendor)                                                                      \
  using vendor##_fp8_storage_t = unsigned char;                                                                 \
  using vendor##_fp8x2_storage_t = unsigned short;                                                              \
  using vendor##_fp8x4_storage_t = unsigned;                                                                    \
  LANEWISE_SIM_TO_FP8(vendor, fp8, double, double, value)                                                       \
  LANEWISE_SIM_TO_FP8(vendor, fp8, float, float, value)                                                         \
  LANEWISE_SIM_TO_FP8(vendor, fp8, halfraw, __half, value)                                                      \
  LANEWISE_SIM_TO_FP8(vendor, fp8, bfloat16raw, __hip_bfloat16, value)                                          \
  LANEWISE_SIM_TO_FP8(vendor, fp8x2, double2, double2, value.x, value.y)                                        \
  LANEWISE_SIM_TO_FP8(vendor, fp8x2, float2, float2, value.x, value.y)                                          \
  LANEWISE_SIM_TO_FP8(vendor, fp8x2, halfraw2, __half2, value.x, value.y)                                       \
  LANEWISE_SIM_TO_FP8(vendor, fp8x2, bfloat16raw2, __hip_bfloat162, value.x, value.y)                           \
  inline __half_raw vendor##_cvt_fp8_to_halfraw(unsigned char byte, vendor##_fp8_interpretation_t kind) {       \
    return __half(lanewise::sim::detail::from_fp8(lanewise::sim::detail::format_of(kind), byte));               \
  }                                                                                                             \
  inline __half2_raw vendor##_cvt_fp8x2_to_halfraw2(unsigned short bytes, vendor##_fp8_interpretation_t kind) { \
    return {vendor##_cvt_fp8_to_halfraw(static_cast<unsigned char>(bytes), kind).x,                             \
            vendor##_cvt_fp8_to_halfraw(static_cast<unsigned char>(bytes >> 8U), kind).x};                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

LANEWISE_SIM_END_HOST_DEVICE
