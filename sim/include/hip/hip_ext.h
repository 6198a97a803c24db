#pragma once

// AMD's extended launch, which records an event on each side of the kernel.

#include <hip/hip_runtime.h>

inline constexpr unsigned hipExtAnyOrderLaunch = 1;

template <class... Parameters, class... Arguments>
LANEWISE_SIM_WRAPPER void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                                unsigned shared_bytes, hipStream_t stream, hipEvent_t start,
                                                hipEvent_t stop, unsigned flags, Arguments... arguments) {
  namespace detail = lanewise::sim::detail;
  if (flags != 0) {
    static_cast<void>(detail::refuse_call("hipExtLaunchKernelGGL", "a launch out of its stream's order"));
    return;
  }
  if (start != nullptr && hipEventRecord(start, stream) != hipSuccess) return;
#ifdef LANEWISE_SIM_DEVICE_PASS
  if (detail::launch_with_values(kernel, grid, block, shared_bytes, stream, arguments...) != hipSuccess) return;
#else
  const auto body = [kernel, ... values = static_cast<Parameters>(arguments)] { kernel(values...); };
  const std::string_view name = detail::name_of_kernel(reinterpret_cast<const void*>(kernel));
  if (detail::submit_launch({name, grid, block, shared_bytes, detail::erase_type(body), 0}, stream) != hipSuccess)
    return;
#endif
  if (stop != nullptr) static_cast<void>(hipEventRecord(stop, stream));
}
