#pragma once

#include <lanewise/sim/hip/fp8.hpp>

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define __CUDA_FP8_TYPES_EXIST__

LANEWISE_SIM_BEGIN_HOST_DEVICE

enum __nv_saturation_t : unsigned char { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t : unsigned char { __NV_E4M3, __NV_E5M2 };

namespace lanewise::sim::detail {

constexpr number_format format_of(__nv_fp8_interpretation_t kind) {
  return kind == __NV_E4M3 ? number_format::e4m3 : number_format::e5m2;
}

}  // namespace lanewise::sim::detail

LANEWISE_SIM_FP8_FUNCTIONS(__nv)
LANEWISE_SIM_FP8_TYPES(__nv_fp8, e4m3, true)
LANEWISE_SIM_FP8_TYPES(__nv_fp8, e5m2, true)

LANEWISE_SIM_END_HOST_DEVICE
