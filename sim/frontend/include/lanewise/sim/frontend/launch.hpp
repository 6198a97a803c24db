#pragma once

// The calls that clang turns `<<<...>>>` into. To the host a kernel is a handle, under which its code is registered.

#include <lanewise/sim/hip/launch.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>

namespace lanewise::sim::detail {

/// A registered kernel with a copy of its arguments.
class bound_kernel {
 public:
  bound_kernel(const void* handle, void** arguments);
  bound_kernel(const bound_kernel&) = delete;
  bound_kernel(bound_kernel&&) = delete;
  bound_kernel& operator=(const bound_kernel&) = delete;
  bound_kernel& operator=(bound_kernel&&) = delete;
  ~bound_kernel();

  /// In line, since each source chooses what stream 0 means to `submit_launch`.
  [[gnu::always_inline]] hipError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream,
                                           bool cooperative) const {
    if (body_.closure == nullptr) return refuse();
    return submit_launch({name_, grid, block, shared_bytes, body_, 0, cooperative, most_threads_, is_deterministic_,
                          written_, nullptr, handle_, 0, overlaps_previous_},
                         stream);
  }

 private:
  static hipError_t refuse();

  const void* handle_;
  std::string_view name_;
  std::string_view written_;
  kernel_body body_{};
  unsigned most_threads_ = 0;
  bool is_deterministic_ = false;
  bool overlaps_previous_ = false;
};

}  // namespace lanewise::sim::detail

extern "C" {
/// Says how the next launch writes its kernel.
void lanewise_name_launch(const char* written);
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                                      hipStream_t stream = nullptr);
hipError_t __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                                       hipStream_t stream = nullptr);
}

#ifdef LANEWISE_SIM_DEVICE_PASS

// `used`, since only the stubs that clang generates may call these.
extern "C" {
[[gnu::used]] inline hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                                std::size_t shared_bytes = 0, hipStream_t stream = nullptr) {
  return lanewise::sim::detail::bound_kernel(kernel, arguments).launch(grid, block, shared_bytes, stream, false);
}

#ifndef __HIP__
[[gnu::used]] inline hipError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                                 std::size_t shared_bytes, hipStream_t stream) {
  return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}
#endif
}

template <class... Parameters>
LANEWISE_SIM_WRAPPER hipError_t hipLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                                                std::size_t shared_bytes = 0, hipStream_t stream = nullptr) {
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, shared_bytes, stream);
}

template <class Kernel>
LANEWISE_SIM_WRAPPER hipError_t hipLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                                           std::size_t shared_bytes = 0, hipStream_t stream = nullptr) {
  return lanewise::sim::detail::bound_kernel(reinterpret_cast<const void*>(kernel), arguments)
      .launch(grid, block, shared_bytes, stream, true);
}

namespace lanewise::sim::detail {

template <class... Parameters>
LANEWISE_SIM_WRAPPER hipError_t launch_with_values(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                                   std::size_t shared_bytes, hipStream_t stream,
                                                   same_type<Parameters>... values) {
  void* arguments[]{&values..., nullptr};
  return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

/// The library's kernels, where it runs on the simulator's back end.
template <class Kernel>
__global__ void run_kernel(const Kernel kernel) {
  kernel();
}

}  // namespace lanewise::sim::detail

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
  (lanewise_name_launch(LANEWISE_SIM_QUOTE(kernel)), kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__))

#endif
