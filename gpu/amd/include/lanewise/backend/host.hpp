#pragma once

#include <lanewise/backend/device.hpp>
#include <lanewise/core/nearest_target.hpp>

#include <array>
#include <map>
#include <string_view>

namespace lanewise::detail::backend {

inline constexpr std::array targets{target::gfx90a, target::gfx942, target::gfx1030, target::gfx1100, target::gfx1201};

template <class Function>
inline constexpr bool host_knows_result = true;

inline bool follows_current_device(hipStream_t stream) {
#ifdef hipStreamLegacy  // From ROCm 6.2.
  if (stream == hipStreamLegacy) return true;
#endif
  return stream == nullptr || stream == hipStreamPerThread;
}

/// hipGetStreamDeviceId knows no current device in a thread that has yet to call HIP, and reads through hipStreamLegacy
/// as if it were a pointer.
inline hipError_t stream_device(hipStream_t stream, int& device) {
  if (follows_current_device(stream)) return hipGetDevice(&device);
  device = hipGetStreamDeviceId(stream);
  return device < 0 ? hipErrorInvalidHandle : hipSuccess;
}

inline hipError_t stream_target(hipStream_t stream, target& found) {
  // Reading a device's properties takes longer than a small scan.
  thread_local std::map<int, target> known;
  int device = 0;
  if (const hipError_t error = stream_device(stream, device); error != hipSuccess) return error;
  if (!known.contains(device)) {
    hipDeviceProp_t properties{};
    if (const hipError_t error = hipGetDeviceProperties(&properties, device); error != hipSuccess) return error;
    known[device] = nearest_amd_target(properties.gcnArchName, static_cast<unsigned>(properties.warpSize));
  }
  found = known[device];
  return hipSuccess;
}

/// HIP's second launch bound counts waves on each of a multiprocessor's four SIMDs, where CUDA's counts blocks.
template <class Kernel>
inline constexpr unsigned resident_waves =
    ((Kernel::resident_blocks * ((Kernel::threads + Kernel::wave_size - 1) / Kernel::wave_size)) + 3) / 4;

// It is only a hint, so clang need not warn where shared memory allows fewer.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
template <class Kernel>
__global__ __launch_bounds__(Kernel::threads, resident_waves<Kernel>) void run_kernel(const Kernel kernel) {
#ifdef __HIP_DEVICE_COMPILE__
  if constexpr (Kernel::wave_size == compiled_wave_size) {
    kernel();
  } else {
    __builtin_trap();  // The host never chooses this width for this GPU; if it did, nothing must pass for done.
  }
#else
  static_cast<void>(kernel);
#endif
}
#pragma clang diagnostic pop

template <class Kernel>
hipError_t launch(Kernel kernel, unsigned blocks, hipStream_t stream) {
  void* argument = &kernel;
  return hipLaunchKernel(reinterpret_cast<const void*>(run_kernel<Kernel>), blocks, Kernel::threads, &argument, 0,
                         stream);
}

}  // namespace lanewise::detail::backend
