#pragma once

#include <lanewise/sim/hip/small_float.hpp>

#include <cstdint>

LANEWISE_SIM_BEGIN_HOST_DEVICE

/// HIP's older bfloat16 type. The newer one is in <hip/hip_bf16.h>.
struct hip_bfloat16 {
  static constexpr int exponent_bits = 8;
  enum truncate_t : std::uint8_t { truncate };

  std::uint16_t data;

  hip_bfloat16() = default;
  explicit hip_bfloat16(float value) : hip_bfloat16(lanewise::sim::detail::rounding::rn, value) {}
  hip_bfloat16(float value, truncate_t /*mode*/) : hip_bfloat16(lanewise::sim::detail::rounding::rz, value) {}

  hip_bfloat16& operator=(float value) { return *this = hip_bfloat16(value); }
  operator float() const { return lanewise::sim::detail::from_16_bits(data, exponent_bits); }

  static hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }
  static hip_bfloat16 round_to_bfloat16(float value, truncate_t mode) { return {value, mode}; }

 private:
  hip_bfloat16(lanewise::sim::detail::rounding mode, float value) : data(to_16_bits(mode, value, exponent_bits)) {}
};

LANEWISE_SIM_END_HOST_DEVICE
