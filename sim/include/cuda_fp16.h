#pragma once

#include <cuda_runtime.h>
#include <hip/hip_fp16.h>

#define __CUDA_FP16_TYPES_EXIST__

using nv_half = __half;
using nv_half2 = __half2;
