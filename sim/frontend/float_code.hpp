#pragma once

// How generated code describes one of PTX's instructions on floats to the runtime, in one word.

#include <lanewise/sim/hip/number_formats.hpp>

#include <cstdint>

namespace lanewise::frontend {

enum class float_operation : std::uint8_t {
  convert,
  convert_signed,  ///< From an integer of 64 bits.
  convert_unsigned,
  convert_ties_away,
  to_whole,
  add,
  subtract,
  multiply,
  multiply_add,
  divide,
  divide_by_reciprocal,
  reciprocal,
  square_root,
  reciprocal_root,
  exp2,
  log2,
  sin,
  cos,
  tanh,
  min,
  max,
  min_or_nan,
  max_or_nan,
  absolute,
  negate,
  copy_sign,
};

enum class float_clamp : std::uint8_t { none, zero_to_one, not_negative };

struct float_code {
  float_operation operation{};
  sim::detail::number_format from{};
  sim::detail::number_format to{};
  sim::detail::rounding mode{};
  bool flushes_inputs = false;
  bool flushes_result = false;
  bool stays_finite = false;
  float_clamp clamp{};
};

}  // namespace lanewise::frontend
