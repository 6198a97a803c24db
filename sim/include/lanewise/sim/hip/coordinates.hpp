#pragma once

#include <lanewise/sim/gpu_model.hpp>
#include <lanewise/sim/hip/qualifiers.hpp>

#include <hip/hip_vector_types.h>

namespace lanewise::sim::detail {

/// Where the running lane is. One lane runs at a time, so one copy serves them all.
struct lane_coordinates {
  dim3 thread;
  unsigned lane = 0;
  dim3 block;
  dim3 block_size;
  dim3 grid_size;
  int wave_size = 64;
  lanewise::target target = lanewise::target::gfx90a;
};
extern __device__ lane_coordinates coordinates;

#ifdef LANEWISE_SIM_TARGET
inline constexpr target compiled_target = target::LANEWISE_SIM_TARGET;
#else
inline constexpr target compiled_target = target::gfx90a;
#endif

}  // namespace lanewise::sim::detail

// `used` keeps them for a debugger to find.
[[gnu::used]] inline constexpr const dim3& threadIdx = lanewise::sim::detail::coordinates.thread;
[[gnu::used]] inline constexpr const dim3& blockIdx = lanewise::sim::detail::coordinates.block;
[[gnu::used]] inline constexpr const dim3& blockDim = lanewise::sim::detail::coordinates.block_size;
[[gnu::used]] inline constexpr const dim3& gridDim = lanewise::sim::detail::coordinates.grid_size;

#ifdef LANEWISE_SIM_TARGET
constexpr int warpSize =
    lanewise::detail::describe(lanewise::detail::model_of(lanewise::sim::detail::compiled_target)).wave_size;
#else
// A file that is built for no one target runs on any, so here the width is not a constant.
static constexpr const int& warpSize = lanewise::sim::detail::coordinates.wave_size;
#endif

#define hipThreadIdx_x (::threadIdx.x)
#define hipThreadIdx_y (::threadIdx.y)
#define hipThreadIdx_z (::threadIdx.z)
#define hipBlockIdx_x (::blockIdx.x)
#define hipBlockIdx_y (::blockIdx.y)
#define hipBlockIdx_z (::blockIdx.z)
#define hipBlockDim_x (::blockDim.x)
#define hipBlockDim_y (::blockDim.y)
#define hipBlockDim_z (::blockDim.z)
#define hipGridDim_x (::gridDim.x)
#define hipGridDim_y (::gridDim.y)
#define hipGridDim_z (::gridDim.z)
