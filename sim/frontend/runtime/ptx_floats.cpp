// PTX's arithmetic on floats, in every format and with every rounding.

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstring>

#include "engine/number_formats.hpp"
#include "frontend/float_code.hpp"

namespace lanewise::sim::detail {
namespace {

using frontend::float_clamp;
using frontend::float_code;
using operation = frontend::float_operation;
using real = long double;

real flushed(number_format format, real value) {
  return std::abs(value) < std::ldexp(1.0L, least_exponent(format)) ? std::copysign(0.0L, value) : value;
}

/// -0 is below +0.
real least(real a, real b) { return a == b && std::signbit(a) ? a : std::isnan(b) || a < b ? a : b; }

real evaluate(operation wanted, real a, real b, real c) {
  switch (wanted) {
    case operation::add:
      return a + b;
    case operation::subtract:
      return a - b;
    case operation::multiply:
      return a * b;
    case operation::multiply_add:
      return std::fma(a, b, c);
    case operation::divide:
      return a / b;
    case operation::divide_by_reciprocal:
      return a * flushed(number_format::f32, 1 / b);
    case operation::reciprocal:
      return 1 / a;
    case operation::square_root:
      return std::sqrt(a);
    case operation::reciprocal_root:
      return 1 / std::sqrt(a);
    case operation::exp2:
      return std::exp2(a);
    case operation::log2:
      return std::log2(a);
    case operation::sin:
      return std::sin(a);
    case operation::cos:
      return std::cos(a);
    case operation::tanh:
      return std::tanh(a);
    case operation::min:
      return least(a, b);
    case operation::max:
      return -least(-a, -b);
    case operation::min_or_nan:
      return std::isunordered(a, b) ? a + b : least(a, b);
    case operation::max_or_nan:
      return std::isunordered(a, b) ? a + b : -least(-a, -b);
    case operation::absolute:
      return std::abs(a);
    case operation::negate:
      return -a;
    case operation::copy_sign:
      return std::copysign(b, a);
    default:
      return a;
  }
}

/// Rounds to odd: towards zero, with the last bit set if that lost anything. A second rounding, to a narrower format,
/// then gives what the exact value would.
real evaluate_to_odd(const float_code& code, real a, real b, real c) {
  const volatile real operands[]{a, b, c};
  const auto under = [&](int mode) {
    std::fesetround(mode);
    const volatile real result = evaluate(code.operation, operands[0], operands[1], operands[2]);
    return result;
  };
  const int saved = std::fegetround();
  const real below = under(FE_DOWNWARD);
  const real above = under(FE_UPWARD);
  std::fesetround(saved);
  // They may be zeros of opposite signs.
  if (below == above) return code.mode == rounding::rd ? below : above;
  std::uint64_t significand = 0;
  std::memcpy(&significand, &below, sizeof significand);
  return significand % 2 == 1 ? below : above;
}

real unrounded(const float_code& code, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const auto value_of = [&](std::uint64_t bits) -> real {
    return code.flushes_inputs ? flushed(code.from, from_format(code.from, bits)) : from_format(code.from, bits);
  };
  if (code.operation == operation::convert_signed) return static_cast<real>(static_cast<std::int64_t>(a));
  if (code.operation == operation::convert_unsigned) return static_cast<real>(a);
  if (code.operation == operation::to_whole) return to_whole_number(code.mode, value_of(a));
  if (code.operation == operation::convert_ties_away) return value_of(a) * (1 + 0x1p-40L);
  if (code.operation >= operation::add && code.operation <= operation::square_root)
    return evaluate_to_odd(code, value_of(a), value_of(b), value_of(c));
  return evaluate(code.operation, value_of(a), value_of(b), value_of(c));
}

}  // namespace

/// LLVM rounds to bfloat16 with this, which g++ 12's library lacks. It returns in the register that a float does.
extern "C" [[gnu::weak]] float __truncsfbf2(float value) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(encode(number_format::bf16, rounding::rn, value)));
}

extern "C" std::uint64_t lanewise_ptx_float(std::uint64_t packed_code, std::uint64_t a, std::uint64_t b,
                                            std::uint64_t c) {
  const auto code = std::bit_cast<float_code>(packed_code);
  real value = unrounded(code, a, b, c);
  if (code.clamp == float_clamp::zero_to_one) value = value > 0 ? std::min(value, 1.0L) : 0;
  if (code.clamp == float_clamp::not_negative && value <= 0) value = 0;
  // NVIDIA's NaN has every bit but the sign.
  if (std::isnan(value)) return code.to == number_format::tf32 ? 0x7fffe000 : ~0ULL >> (65 - width_of(code.to));
  const std::uint64_t bits = encode(code.to, code.mode, value, code.stays_finite);
  return code.flushes_result ? encode(code.to, code.mode, flushed(code.to, from_format(code.to, bits))) : bits;
}

}  // namespace lanewise::sim::detail
