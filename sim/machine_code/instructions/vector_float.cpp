// Arithmetic on floats. It rounds to the nearest and keeps subnormals, which is HIP's mode. Where hardware approximates
// a function, such as a reciprocal, the result here is the host's.

#include <numbers>

#include "machine_code/instructions/arithmetic.hpp"
#include "machine_code/instructions/operation.hpp"

namespace lanewise::sim::machine_code {
namespace {

/// Halves are computed as doubles, in which their sums and products are exact.
template <class T>
constexpr auto wide(T value) {
  return static_cast<std::conditional_t<std::is_same_v<T, f16>, f64, T>>(value);
}

/// A NaN wins over a number.
template <std::floating_point T>
T minimum(T a, T b) {
  return std::isunordered(a, b) ? a + b : least_number(a, b);
}

template <std::floating_point T>
T maximum(T a, T b) {
  return -minimum(-a, -b);
}

template <class T>
constexpr auto sum = [](T a, T b) { return wide(a) + wide(b); };
template <class T>
constexpr auto difference = [](T a, T b) { return wide(a) - wide(b); };
template <class T>
constexpr auto reverse_difference = [](T a, T b) { return wide(b) - wide(a); };
template <class T>
constexpr auto product = [](T a, T b) { return wide(a) * wide(b); };
template <class T>
constexpr auto fused = [](T a, T b, T c) { return std::fma(wide(a), wide(b), wide(c)); };
template <class T>
constexpr auto unfused = [](T a, T b, T c) { return wide(static_cast<T>(wide(a) * wide(b))) + wide(c); };
template <class T>
constexpr auto least = [](T a, T b) { return least_number(wide(a), wide(b)); };
template <class T>
constexpr auto greatest = [](T a, T b) { return greatest_number(wide(a), wide(b)); };
template <class T>
constexpr auto least_or_nan = [](T a, T b) { return minimum(wide(a), wide(b)); };
template <class T>
constexpr auto greatest_or_nan = [](T a, T b) { return maximum(wide(a), wide(b)); };
template <class T>
constexpr auto least_of_3 = [](T a, T b, T c) { return least_number(least<T>(a, b), wide(c)); };
template <class T>
constexpr auto greatest_of_3 = [](T a, T b, T c) { return greatest_number(greatest<T>(a, b), wide(c)); };
template <class T>
constexpr auto min_then_max = [](T a, T b, T c) { return greatest_number(least<T>(a, b), wide(c)); };
template <class T>
constexpr auto max_then_min = [](T a, T b, T c) { return least_number(greatest<T>(a, b), wide(c)); };
template <class T>
constexpr auto median = [](T a, T b, T c) {
  if (std::isunordered(wide(a), wide(b)) || std::isnan(wide(c))) return least_of_3<T>(a, b, c);
  return greatest_number(least<T>(a, b), max_then_min<T>(a, b, c));
};

template <class T>
constexpr auto round_down = [](T a) { return std::floor(wide(a)); };
template <class T>
constexpr auto round_up = [](T a) { return std::ceil(wide(a)); };
template <class T>
constexpr auto round_to_zero = [](T a) { return std::trunc(wide(a)); };
template <class T>
constexpr auto round_to_even = [](T a) { return std::nearbyint(wide(a)); };
template <class T>
constexpr auto fraction = [](T a) {
  const auto below_one = std::bit_cast<T>(static_cast<bits_of<T>>(std::bit_cast<bits_of<T>>(T{1}) - 1));
  return std::min(wide(a) - std::floor(wide(a)), wide(below_one));
};
template <class T, class Exponent = i32>
constexpr auto scaled = [](T a, Exponent b) { return std::ldexp(wide(a), b); };
template <class T>
constexpr auto mantissa = [](T a) {
  int ignored = 0;
  return std::frexp(wide(a), &ignored);
};
template <class T>
constexpr auto exponent = [](T a) { return a == 0 || !std::isfinite(wide(a)) ? 0 : std::ilogb(wide(a)) + 1; };

/// The approximations of 32 bits take a subnormal for zero, and give none.
template <class T>
f64 flushed(f64 value) {
  const bool is_subnormal = std::is_same_v<T, f32> && std::abs(value) < std::numeric_limits<f32>::min();
  return is_subnormal ? std::copysign(0.0, value) : value;
}

template <class T, f64 (*Function)(f64)>
constexpr auto approximated = [](T a) { return flushed<T>(Function(flushed<T>(wide(a)))); };

f64 reciprocal(f64 a) { return 1 / a; }
f64 root(f64 a) { return std::sqrt(a); }
f64 reciprocal_root(f64 a) { return 1 / std::sqrt(a); }
f64 power_of_2(f64 a) { return std::exp2(a); }
f64 logarithm(f64 a) { return std::log2(a); }
f64 sine_of_turns(f64 a) { return std::sin(2 * std::numbers::pi * std::remainder(a, 1)); }
f64 cosine_of_turns(f64 a) { return std::cos(2 * std::numbers::pi * std::remainder(a, 1)); }

// A division is a reciprocal and Newton's steps, between div_scale, which keeps them clear of subnormals, and div_fmas
// and div_fixup. The manuals' pseudocode scales one way only, which cannot serve both a huge and a tiny quotient. Here
// div_fmas undoes what div_scale did, and the tests hold the whole sequence to IEEE division.

template <class T>
constexpr int division_scale = sizeof(T) == 4 ? 64 : 128;

template <class T>
int exponent_field(T value) {
  constexpr int digits = std::numeric_limits<T>::digits;
  return static_cast<int>(std::bit_cast<bits_of<T>>(std::abs(value)) >> (digits - 1));
}

template <class T>
constexpr auto scale_for_division = [](T value, T divisor, T dividend) -> carried<T> {
  const auto is_tiny = [](long double exact) { return std::abs(exact) < std::numeric_limits<T>::min(); };
  const T larger = std::ldexp(value, division_scale<T>);
  const T smaller = std::ldexp(value, -division_scale<T>);
  const bool has_tiny_quotient = is_tiny(static_cast<long double>(dividend) / divisor);
  if (dividend == 0 || divisor == 0) return {std::numeric_limits<T>::quiet_NaN(), false};
  if (exponent_field(dividend) - exponent_field(divisor) >= (sizeof(T) == 4 ? 96 : 768))
    return {value == divisor ? larger : value, true};
  if (is_tiny(divisor)) return {larger, false};
  if (is_tiny(1.0L / divisor)) return {has_tiny_quotient && value != divisor ? value : smaller, has_tiny_quotient};
  if (has_tiny_quotient) return {value == dividend ? larger : value, true};
  return {exponent_field(dividend) <= std::numeric_limits<T>::digits ? larger : value, false};
};

template <class T>
constexpr auto finish_division = [](T a, T b, T quotient, flag was_scaled) {
  if (!was_scaled.is_set) return std::fma(a, b, quotient);
  const int scale = std::abs(quotient) >= 1 ? division_scale<T> : -division_scale<T>;
  // Wide enough that a subnormal result is rounded just once.
  return static_cast<T>((static_cast<__float128>(a) * b + quotient) * std::ldexp(1.0, scale));
};

template <class T>
constexpr auto mend_division = [](T quotient, T divisor, T dividend) {
  const auto below = wide(divisor);
  const auto above = wide(dividend);
  const auto exact = above / below;
  const bool is_special = !std::isfinite(below) || !std::isfinite(above) || below == 0 || above == 0;
  if (is_special || exact == 0 || std::isinf(exact)) return exact;
  return std::copysign(wide(quotient), exact);
};

/// 53 bits of 2/pi, from a place that grows with the exponent of `angle`.
f64 bits_of_two_over_pi(f64 angle, u32 segment) {
  constexpr auto words = std::to_array<u64>(
      {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
       0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
       0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
       0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab});
  const int shift = static_cast<int>(segment % 32 * 53) + std::max(exponent_field(angle) - 1077, 0);
  u64 bits = 0;
  for (auto at = static_cast<std::size_t>(shift); at < static_cast<std::size_t>(shift) + 53; ++at)
    bits = bits << 1U | (at < 1201 ? words[at / 64] >> (63 - at % 64) & 1U : 0);
  return std::ldexp(static_cast<f64>(bits), -53 - shift + (exponent_field(angle) >= 1968 ? 128 : 0));
}

// One row for each width, whose names end in _f16, _f32 and _f64.
// NOLINTBEGIN(bugprone-macro-parentheses): `function` names a template.
#define LANEWISE_TWO_WIDTHS(name, function) row<f16>(name "_f16", function<f16>), row<f32>(name "_f32", function<f32>)
#define LANEWISE_ALL_WIDTHS(name, function) LANEWISE_TWO_WIDTHS(name, function), row<f64>(name "_f64", function<f64>)
// NOLINTEND(bugprone-macro-parentheses)

constexpr std::array table{
    LANEWISE_ALL_WIDTHS("add", sum),
    LANEWISE_TWO_WIDTHS("sub", difference),
    LANEWISE_TWO_WIDTHS("subrev", reverse_difference),
    LANEWISE_ALL_WIDTHS("mul", product),
    row<f32>("mul_legacy_f32 mul_dx9_zero_f32", [](f32 a, f32 b) { return a == 0 || b == 0 ? 0 : a * b; }),
    row<f16>("fma_f16 fma_legacy_f16 fmac_f16 fmaak_f16 fmamk_f16", fused<f16>),
    row<f32>("fma_f32 fmac_f32 fmaak_f32 fmamk_f32 fma_mix_f32", fused<f32>),
    row<f64>("fma_f64 fmac_f64", fused<f64>),
    row<f16>("fma_mixlo_f16 fma_mixhi_f16", fused<f32>),
    row<f16>("mad_f16 mad_legacy_f16 mac_f16 madak_f16 madmk_f16", unfused<f16>),
    row<f32>("mad_f32 mac_f32 madak_f32 madmk_f32", unfused<f32>),

    LANEWISE_ALL_WIDTHS("min", least),
    LANEWISE_ALL_WIDTHS("max", greatest),
    LANEWISE_ALL_WIDTHS("minimum", least_or_nan),
    LANEWISE_ALL_WIDTHS("maximum", greatest_or_nan),
    LANEWISE_TWO_WIDTHS("min3", least_of_3),
    LANEWISE_TWO_WIDTHS("max3", greatest_of_3),
    LANEWISE_TWO_WIDTHS("med3", median),
    LANEWISE_TWO_WIDTHS("minmax", min_then_max),
    LANEWISE_TWO_WIDTHS("maxmin", max_then_min),
    row<f32>("minimum3_f32", [](f32 a, f32 b, f32 c) { return minimum(minimum(a, b), c); }),
    row<f32>("maximum3_f32", [](f32 a, f32 b, f32 c) { return maximum(maximum(a, b), c); }),

    LANEWISE_ALL_WIDTHS("floor", round_down),
    LANEWISE_ALL_WIDTHS("ceil", round_up),
    LANEWISE_ALL_WIDTHS("trunc", round_to_zero),
    LANEWISE_ALL_WIDTHS("rndne", round_to_even),
    LANEWISE_ALL_WIDTHS("fract", fraction),
    LANEWISE_ALL_WIDTHS("frexp_mant", mantissa),
    row<i16>("frexp_exp_i16_f16", exponent<f16>),
    row<i32>("frexp_exp_i32_f32", exponent<f32>),
    row<i32>("frexp_exp_i32_f64", exponent<f64>),
    row<f16>("ldexp_f16", scaled<f16, i16>),
    row<f32>("ldexp_f32", scaled<f32>),
    row<f64>("ldexp_f64", scaled<f64>),

    row<f16>("rcp_f16", approximated<f16, reciprocal>),
    row<f32>("rcp_f32 rcp_iflag_f32", approximated<f32, reciprocal>),
    row<f64>("rcp_f64", approximated<f64, reciprocal>),
    row<f16>("sqrt_f16", approximated<f16, root>),
    row<f32>("sqrt_f32", approximated<f32, root>),
    row<f64>("sqrt_f64", approximated<f64, root>),
    row<f16>("rsq_f16", approximated<f16, reciprocal_root>),
    row<f32>("rsq_f32", approximated<f32, reciprocal_root>),
    row<f64>("rsq_f64", approximated<f64, reciprocal_root>),
    row<f16>("exp_f16", approximated<f16, power_of_2>),
    row<f32>("exp_f32", approximated<f32, power_of_2>),
    row<f16>("log_f16", approximated<f16, logarithm>),
    row<f32>("log_f32", approximated<f32, logarithm>),
    row<f16>("sin_f16", approximated<f16, sine_of_turns>),
    row<f32>("sin_f32", approximated<f32, sine_of_turns>),
    row<f16>("cos_f16", approximated<f16, cosine_of_turns>),
    row<f32>("cos_f32", approximated<f32, cosine_of_turns>),
    row<f64>("trig_preop_f64", [](f64 a, u32 b) { return bits_of_two_over_pi(a, b); }),

    row<carried<f32>>("div_scale_f32", scale_for_division<f32>),
    row<carried<f64>>("div_scale_f64", scale_for_division<f64>),
    row<f32>("div_fmas_f32", finish_division<f32>),
    row<f64>("div_fmas_f64", finish_division<f64>),
    row<f16>("div_fixup_f16 div_fixup_legacy_f16", mend_division<f16>),
    row<f32>("div_fixup_f32", mend_division<f32>),
    row<f64>("div_fixup_f64", mend_division<f64>),
};

#undef LANEWISE_ALL_WIDTHS
#undef LANEWISE_TWO_WIDTHS

}  // namespace

const operation* find_float_operation(std::string_view name) { return find_row(table, name); }

}  // namespace lanewise::sim::machine_code
