#pragma once

// Stands in for CUB. Each of its per-class headers brings all classes, as programs come to rely on CUB's doing.

#if !defined(__HIP__) && __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#endif

// Programs use these without including them, because CUB does.
#if defined(__NVCC__) && !defined(LANEWISE_SIM_CUDA) && __has_include(<cuda/functional>)
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#if __CUDACC_VER_MAJOR__ >= 13
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#endif
#endif

#include <lanewise/cub.hpp>
#if defined(__NVCC__) && __has_include(<cuda/__execution/output_ordering.h>)
#include "detail/topk.hpp"
#endif

#include <cub/version.cuh>

#include <cstdio>

#define LANEWISE_DROP_IN_CUB 1

// No alias, because Thrust's iterators open this namespace.
namespace cub {
using namespace lanewise::cub;  // NOLINT(google-build-using-namespace)
}
