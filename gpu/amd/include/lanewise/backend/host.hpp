#pragma once

#include <lanewise/backend/device.hpp>

#include <array>
#include <map>
#include <string_view>

namespace lanewise::detail::backend {

inline constexpr std::array targets{target::gfx90a, target::gfx942, target::gfx1030, target::gfx1100, target::gfx1201};

template <class Function>
inline constexpr bool host_knows_result = true;

constexpr target nearest_target(std::string_view architecture, int wave_size) {
  if (wave_size == 64) {
    return architecture.starts_with("gfx94") || architecture.starts_with("gfx95") ? target::gfx942 : target::gfx90a;
  }
  if (architecture.starts_with("gfx10")) return target::gfx1030;
  return architecture.starts_with("gfx11") ? target::gfx1100 : target::gfx1201;
}

inline hipError_t stream_target(hipStream_t stream, target& found) {
  // Reading a device's properties takes longer than a small scan.
  thread_local std::map<int, target> known;
  const int device = hipGetStreamDeviceId(stream);
  if (!known.contains(device)) {
    hipDeviceProp_t properties{};
    if (const hipError_t error = hipGetDeviceProperties(&properties, device); error != hipSuccess) return error;
    known[device] = nearest_target(properties.gcnArchName, properties.warpSize);
  }
  found = known[device];
  return hipSuccess;
}

template <class Kernel>
__global__ __launch_bounds__(Kernel::threads) void run_kernel(const Kernel kernel) {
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

template <class Kernel>
hipError_t launch(Kernel kernel, unsigned blocks, hipStream_t stream) {
  void* argument = &kernel;
  return hipLaunchKernel(reinterpret_cast<const void*>(run_kernel<Kernel>), blocks, Kernel::threads, &argument, 0,
                         stream);
}

}  // namespace lanewise::detail::backend
