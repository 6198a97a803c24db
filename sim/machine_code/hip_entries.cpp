// The functions of ROCm's library that a program which clang built for AMD calls, and the simulator's runtime lacks or
// has in another form. The linker sends each call of NAME to __wrap_NAME: CMakeLists.txt lists them.

#include <lanewise/sim/hip/launch.hpp>
#include <lanewise/sim/machine_code/protocol.hpp>

#include <cstring>
#include <stdexcept>

#include "machine_code/refusal.hpp"
#include "machine_code/registry.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::machine_code {
namespace {

using detail::record_error;

struct fat_binary_wrapper {
  u32 magic;
  u32 version;
  const char* bytes;
};

/// Looks something up in the code for the running session's target.
template <class Found>
Found look_up(Found (registry::*find)(const void*, target), const void* stand_in) {
  const detail::device_lock gpu;
  try {
    return (registry::instance().*find)(stand_in, *gpu->current().chosen().target);
  } catch (const std::runtime_error& error) {
    refuse_to_run(error.what());
  }
}

constexpr const char* variables_elsewhere =
    "machine code with __device__ or __constant__ variables on a device other than 0";

/// A code object is loaded once, so its variables serve only device 0.
bool lacks_variables(const void* stand_in, hipStream_t stream) {
  const detail::device_lock gpu;
  const ihipStream_t* const queue = gpu->find_stream(stream);
  return queue != nullptr && queue->device != 0 && registry::instance().source_has_variables(stand_in);
}

// In line, so that a finding's site is the program's call.
[[gnu::always_inline]] inline hipError_t launch(const void* stand_in, detail::launch_request request, void** arguments,
                                                hipStream_t stream) {
  if (lacks_variables(stand_in, stream)) return detail::refuse_call("hipLaunchKernel", variables_elsewhere);
  std::optional<kernel_call> call = look_up(&registry::find_kernel, stand_in);
  if (!call) return record_error(hipErrorInvalidDeviceFunction);
  const kernel& code = *call->kernel;
  call->arguments.resize(code.descriptor.argument_bytes);
  for (const kernel_argument& each : code.arguments)
    if (!each.kind.starts_with("hidden_")) std::memcpy(call->arguments.data() + each.offset, *arguments++, each.size);
  request.name = code.name;
  request.body = {
      &*call, 0, nullptr,
      [](const void* closure) -> const void* { return new kernel_call(*static_cast<const kernel_call*>(closure)); },
      [](const void* closure) { delete static_cast<const kernel_call*>(closure); }};
  request.wave_size = code.wave_size;
  request.most_threads = code.most_threads;
  request.run_grid = run_dispatch;
  return submit_launch(request, stream);
}

/// Calls `use(address)` on `size` bytes, `offset` into a variable.
template <class Use>
hipError_t with_variable(const void* stand_in, std::size_t size, std::size_t offset, Use use) {
  if (lacks_variables(stand_in, hipStreamLegacy))
    return detail::refuse_call("a call that takes a symbol", variables_elsewhere);
  const std::span<std::byte> bytes = look_up(&registry::find_variable, stand_in);
  if (bytes.empty()) return record_error(hipErrorInvalidSymbol);
  if (offset > bytes.size() || size > bytes.size() - offset) return record_error(hipErrorInvalidValue);
  return use(bytes.data() + offset);
}

}  // namespace

extern "C" {

device_module* __wrap___hipRegisterFatBinary(const fat_binary_wrapper* wrapper) {
  const detail::device_lock gpu;
  device_module& added = registry::instance().add_module(wrapper->bytes);
  if (const std::optional<target> only = added.only_target()) gpu->declare_target(*only);
  return &added;
}

void __wrap___hipUnregisterFatBinary(device_module* /*owner*/) {}

void __wrap___hipRegisterFunction(device_module* owner, const void* stand_in, const char* symbol) {
  const detail::device_lock gpu;
  registry::instance().add_symbol(stand_in, *owner, symbol);
}

void __wrap___hipRegisterVar(device_module* owner, const void* stand_in, const char* symbol) {
  const detail::device_lock gpu;
  owner->note_variable();
  __wrap___hipRegisterFunction(owner, stand_in, symbol);
}

void __wrap___hipRegisterManagedVar(device_module* owner, void** pointer, const std::byte* initial, const char* symbol,
                                    std::size_t size) {
  const detail::device_lock gpu;
  *pointer = owner->add_managed(symbol, {initial, size});
}

hipError_t __wrap_hipLaunchKernel(const void* stand_in, dim3 grid, dim3 block, void** arguments,
                                  std::size_t shared_bytes, hipStream_t stream) {
  return launch(stand_in, {{}, grid, block, shared_bytes, {}, 0}, arguments, stream);
}

hipError_t __wrap_hipLaunchCooperativeKernel(const void* stand_in, dim3 grid, dim3 block, void** arguments,
                                             unsigned shared_bytes, hipStream_t stream) {
  return launch(stand_in, {{}, grid, block, shared_bytes, {}, 0, true}, arguments, stream);
}

hipError_t __real_hipDeviceReset();

hipError_t __wrap_hipDeviceReset() {
  const hipError_t error = __real_hipDeviceReset();
  const detail::device_lock gpu;
  if (error == hipSuccess && gpu->current_id() == 0) registry::instance().reset_variables();
  return error;
}

int __wrap_hipGetStreamDeviceId(hipStream_t stream) { return hipGetStreamDeviceId(stream); }

hipError_t __wrap_hipMemcpyHtoD(void* to, const void* from, std::size_t size) { return hipMemcpyHtoD(to, from, size); }
hipError_t __wrap_hipMemcpyDtoH(void* to, const void* from, std::size_t size) { return hipMemcpyDtoH(to, from, size); }
hipError_t __wrap_hipMemcpyDtoD(void* to, const void* from, std::size_t size) { return hipMemcpyDtoD(to, from, size); }

hipError_t __wrap_hipGetSymbolAddress(void** address, const void* stand_in) {
  return with_variable(stand_in, 0, 0, [&](void* found) { return detail::give(address, found); });
}

hipError_t __wrap_hipGetSymbolSize(std::size_t* size, const void* stand_in) {
  const std::size_t found = look_up(&registry::find_variable, stand_in).size();
  return found == 0 ? record_error(hipErrorInvalidSymbol) : detail::give(size, found);
}

hipError_t __wrap_hipMemcpyToSymbol(const void* stand_in, const void* source, std::size_t size, std::size_t offset,
                                    hipMemcpyKind kind) {
  return with_variable(stand_in, size, offset, [&](void* to) { return hipMemcpy(to, source, size, kind); });
}

hipError_t __wrap_hipMemcpyToSymbolAsync(const void* stand_in, const void* source, std::size_t size, std::size_t offset,
                                         hipMemcpyKind kind, hipStream_t stream) {
  return with_variable(stand_in, size, offset,
                       [&](void* to) { return hipMemcpyAsync(to, source, size, kind, stream); });
}

hipError_t __wrap_hipMemcpyFromSymbol(void* destination, const void* stand_in, std::size_t size, std::size_t offset,
                                      hipMemcpyKind kind) {
  return with_variable(stand_in, size, offset, [&](void* from) { return hipMemcpy(destination, from, size, kind); });
}

hipError_t __wrap_hipMemcpyFromSymbolAsync(void* destination, const void* stand_in, std::size_t size,
                                           std::size_t offset, hipMemcpyKind kind, hipStream_t stream) {
  return with_variable(stand_in, size, offset,
                       [&](void* from) { return hipMemcpyAsync(destination, from, size, kind, stream); });
}

hipError_t __wrap_hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*stand_in*/, int threads,
                                                               std::size_t shared_bytes) {
  return detail::blocks_per_multiprocessor(blocks, threads, shared_bytes);
}

hipError_t __wrap_hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* /*stand_in*/,
                                                    std::size_t shared_bytes, int thread_limit) {
  return detail::best_block_size(blocks, threads, shared_bytes, thread_limit);
}

std::uint64_t lanewise_wave_instructions() {
  const detail::device_lock gpu;
  return instructions_so_far();
}

int lanewise_read_device_property(void* value, std::size_t size, const char* name, int device) {
  hipDeviceProp_t properties{};
  if (const hipError_t error = hipGetDeviceProperties(&properties, device); error != hipSuccess) return error;
#define LANEWISE_COPY(field)                                                 \
  if (std::string_view(name) == #field && size == sizeof properties.field) { \
    std::memcpy(value, &properties.field, size);                             \
    return hipSuccess;                                                       \
  }
  LANEWISE_DEVICE_PROPERTIES(LANEWISE_COPY)
#undef LANEWISE_COPY
  return record_error(hipErrorInvalidValue);
}

int lanewise_read_device_attribute(int* value, const char* name, int device) {
#define LANEWISE_READ(attribute) \
  if (std::string_view(name) == #attribute) return hipDeviceGetAttribute(value, hipDeviceAttribute##attribute, device);
  LANEWISE_DEVICE_ATTRIBUTES(LANEWISE_READ)
#undef LANEWISE_READ
  return record_error(hipErrorInvalidValue);
}

}  // extern "C"

}  // namespace lanewise::sim::machine_code
