#pragma once

#include <lanewise/core/requirements.hpp>

#include <hip/hip_runtime.h>

#define LANEWISE_DEVICE __device__ __forceinline__
#define LANEWISE_HOST_DEVICE __host__ __device__ __forceinline__
