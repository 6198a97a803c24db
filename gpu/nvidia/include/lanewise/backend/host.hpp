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

/// The rows are for sm_90. Other multiprocessors hold fewer threads or blocks, and ptxas warns of a bound beyond that.
constexpr unsigned resident_blocks_at_most(unsigned wanted, unsigned threads) {
#if __CUDA_ARCH__ == 750
  constexpr unsigned most_threads = 1024;
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000 || __CUDA_ARCH__ == 1030
  constexpr unsigned most_threads = 2048;
#else
  constexpr unsigned most_threads = 1536;
#endif
  constexpr unsigned most_blocks = most_threads == 2048 ? 32 : 16;
  const unsigned whole_waves = (threads + compiled_wave_size - 1) / compiled_wave_size * compiled_wave_size;
  return std::min({wanted, most_threads / whole_waves, most_blocks});
}

/// From sm_90 on, a kernel is scheduled while the one before it on the stream still runs, and waits for that one as
/// its first act. This hides the gap between launches and keeps stream order.
template <class Kernel>
__global__ __launch_bounds__(Kernel::threads,
                             resident_blocks_at_most(Kernel::resident_blocks,
                                                     Kernel::threads)) void run_kernel(const Kernel kernel) {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
  kernel();
}

/// Whether the code that the current device will run has that wait. A fat binary may also hold code without it, and a
/// new GPU may even run that.
template <class Kernel>
hipError_t waits_for_earlier_kernel(bool& waits) {
  thread_local int asked_device = -1;
  thread_local bool answer = false;
  int device = 0;
  if (const hipError_t error = cudaGetDevice(&device); error != hipSuccess) return error;
  if (device != asked_device) {
    cudaFuncAttributes code{};
    if (const hipError_t error = cudaFuncGetAttributes(&code, run_kernel<Kernel>); error != hipSuccess) return error;
    asked_device = device;
    answer = code.ptxVersion >= 90;
  }
  waits = answer;
  return hipSuccess;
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
  return on_device_of(stream, [&] {
    bool waits = false;
    if (const hipError_t error = waits_for_earlier_kernel<Kernel>(waits); error != hipSuccess) return error;
    const cudaLaunchConfig_t config{blocks, Kernel::threads, 0, stream, &overlap, waits ? 1U : 0U};
    return cudaLaunchKernelEx(&config, run_kernel<Kernel>, kernel);
  });
}

}  // namespace lanewise::detail::backend
