#pragma once

#include <cuda_runtime.h>
#include <hip/hip_bf16.h>

// A macro, since programs declare this name as a struct.
#define __nv_bfloat16 __hip_bfloat16
using __nv_bfloat162 = __hip_bfloat162;
using __nv_bfloat16_raw = __hip_bfloat16_raw;
using nv_bfloat16 = __hip_bfloat16;
using nv_bfloat162 = __hip_bfloat162;
