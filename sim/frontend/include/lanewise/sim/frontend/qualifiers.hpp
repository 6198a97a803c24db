#pragma once

// HIP's qualifiers, as clang's own passes need them.

/// The simulator's headers also serve a host compiler, and name no execution space. Between these, each has both.
#define LANEWISE_SIM_BEGIN_HOST_DEVICE _Pragma("clang force_cuda_host_device begin")
#define LANEWISE_SIM_END_HOST_DEVICE _Pragma("clang force_cuda_host_device end")

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __grid_constant__
#define __managed__ __attribute__((device, section("lanewise_managed")))
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))

// What follows the count of threads only guides a GPU's register allocation.
#ifdef __HIP__
#define __launch_bounds__(...) \
  __attribute__((amdgpu_flat_work_group_size(1, ::lanewise::sim::detail::first_bound(__VA_ARGS__))))
#else
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#endif

namespace lanewise::sim::detail {

template <class Count, class... Hints>
constexpr unsigned first_bound(Count threads, Hints... /*hints*/) {
  return static_cast<unsigned>(threads);
}

}  // namespace lanewise::sim::detail
