#pragma once

// The functions of ROCm's device libraries behind threadIdx, blockIdx, blockDim, gridDim and __threadfence, which some
// properties use, and behind __all, which rocPRIM does. The library itself needs none of them.

#include <hip/hip_runtime.h>

#include <cstddef>

#define LANEWISE_ALONG(axis, builtin) ((axis) == 0 ? builtin##_x() : (axis) == 1 ? builtin##_y() : builtin##_z())

extern "C" {

__device__ inline std::size_t __ockl_get_local_id(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_workitem_id);
}

__device__ inline std::size_t __ockl_get_group_id(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_workgroup_id);
}

__device__ inline std::size_t __ockl_get_local_size(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_workgroup_size);
}

__device__ inline std::size_t __ockl_get_num_groups(unsigned axis) {
  return LANEWISE_ALONG(axis, __builtin_amdgcn_grid_size) / __ockl_get_local_size(axis);
}

__device__ inline bool __ockl_wfall_i32(int vote) { return __builtin_amdgcn_sicmp(vote, 0, /*equal*/ 32) == 0; }

/// At least as strong as asked for.
__device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags /*flags*/, __memory_order /*order*/,
                                                __memory_scope /*scope*/) {
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
}
}

#undef LANEWISE_ALONG
