#pragma once

#include <lanewise/backend/device.hpp>

#include <algorithm>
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

/// From sm_90 on, a kernel is scheduled while the one before it on the stream still runs, and waits for that one as
/// its first act. This hides the gap between launches and keeps stream order. It is safe only if all the code in the
/// binary has the wait.
inline constexpr bool overlaps_launches = std::min({__CUDA_ARCH_LIST__}) >= 900;

template <class Kernel>
__global__ __launch_bounds__(Kernel::threads, Kernel::resident_blocks) void run_kernel(const Kernel kernel) {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
  kernel();
}

/// CUDA refuses a launch on another device's stream, where HIP follows the stream. A capturing stream cannot be asked
/// for its device, and is taken to be the current one's.
template <class Launch>
hipError_t on_device_of(hipStream_t stream, Launch launch) {
  if (stream == nullptr) return launch();
  cudaStreamCaptureStatus capture{};
  if (const hipError_t error = cudaStreamIsCapturing(stream, &capture); error != hipSuccess) return error;
  if (capture != cudaStreamCaptureStatusNone) return launch();
  int current = 0;
  int owner = 0;
  if (const hipError_t error = cudaGetDevice(&current); error != hipSuccess) return error;
  if (const hipError_t error = cudaStreamGetDevice(stream, &owner); error != hipSuccess) return error;
  if (owner == current) return launch();
  if (const hipError_t error = cudaSetDevice(owner); error != hipSuccess) return error;
  const hipError_t launched = launch();
  const hipError_t restored = cudaSetDevice(current);
  return launched != hipSuccess ? launched : restored;
}

template <class Kernel>
hipError_t launch(const Kernel& kernel, unsigned blocks, hipStream_t stream) {
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{blocks, Kernel::threads, 0, stream, &overlap, overlaps_launches ? 1 : 0};
  return on_device_of(stream, [&] { return cudaLaunchKernelEx(&config, run_kernel<Kernel>, kernel); });
}

}  // namespace lanewise::detail::backend
