#pragma once

#include <lanewise/backend/device.hpp>

#include <array>

namespace lanewise::detail::backend {

inline constexpr std::array targets{target::sm_90};

template <class Function>
inline constexpr bool host_knows_result = !__nv_is_extended_device_lambda_closure_type(Function) ||
                                          __nv_is_extended_device_lambda_with_preserved_return_type(Function);

inline hipError_t stream_target(hipStream_t /*stream*/, target& found) {
  found = target::sm_90;
  return hipSuccess;
}

template <class Kernel>
__global__ __launch_bounds__(Kernel::threads, Kernel::resident_blocks) void run_kernel(const Kernel kernel) {
  kernel();
}

template <class Kernel>
hipError_t launch(const Kernel& kernel, unsigned blocks, hipStream_t stream) {
  const cudaLaunchConfig_t config{blocks, Kernel::threads, 0, stream, nullptr, 0};
  return cudaLaunchKernelEx(&config, run_kernel<Kernel>, kernel);
}

}  // namespace lanewise::detail::backend
