#pragma once

#include <lanewise/sim/hip/fp8.hpp>

LANEWISE_SIM_BEGIN_HOST_DEVICE

enum __hip_saturation_t : unsigned char { __HIP_NOSAT, __HIP_SATFINITE };
enum __hip_fp8_interpretation_t : unsigned char { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };

namespace lanewise::sim::detail {

constexpr number_format format_of(__hip_fp8_interpretation_t kind) {
  using enum number_format;
  constexpr number_format formats[]{e4m3, e5m2, e4m3_fnuz, e5m2_fnuz};
  return formats[kind];
}

}  // namespace lanewise::sim::detail

LANEWISE_SIM_FP8_FUNCTIONS(__hip)
LANEWISE_SIM_FP8_TYPES(__hip_fp8, e4m3, false)
LANEWISE_SIM_FP8_TYPES(__hip_fp8, e5m2, false)
LANEWISE_SIM_FP8_TYPES(__hip_fp8, e4m3_fnuz, false)
LANEWISE_SIM_FP8_TYPES(__hip_fp8, e5m2_fnuz, false)

LANEWISE_SIM_END_HOST_DEVICE
