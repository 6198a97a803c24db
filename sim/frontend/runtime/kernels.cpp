// The kernels that sources register as the program starts, and their launches.

#include <lanewise/sim/frontend/launch.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "engine/dispatch_order.hpp"
#include "engine/segments.hpp"
#include "runtime/device.hpp"

extern "C" void __tsan_init();

namespace lanewise::sim::detail {
namespace {

/// Where one argument lies among a kernel's.
struct argument_extent {
  std::uint32_t offset;
  std::uint32_t size;
};

struct kernel_record {
  const char* name;
  void (*entry)(const void* arguments);
  unsigned most_threads;
  bool is_deterministic;
  std::span<const argument_extent> arguments;
};

/// It has a lock of its own, since it fills before the device may be made.
struct kernel_registry {
  std::mutex lock;
  std::map<const void*, kernel_record> by_handle;
};

kernel_registry& registry() {
  static auto* const instance = new kernel_registry;  // Kernels may still run while statics are destroyed.
  return *instance;
}

/// A block of arguments follows its size, and is aligned for any argument's type.
constexpr std::size_t header_bytes = 256;

std::byte* allocate_arguments(std::size_t size) {
  auto* const header = static_cast<std::byte*>(operator new(header_bytes + size, std::align_val_t{header_bytes}));
  std::memcpy(header, &size, sizeof size);
  return static_cast<std::byte*>(std::memset(header + header_bytes, 0, size));
}

std::byte* header_of(const void* arguments) {
  return const_cast<std::byte*>(static_cast<const std::byte*>(arguments)) - header_bytes;
}

const void* clone_arguments(const void* arguments) {
  std::size_t size = 0;
  std::memcpy(&size, header_of(arguments), sizeof size);
  return std::memcpy(allocate_arguments(size), arguments, size);
}

void free_arguments(const void* arguments) { operator delete(header_of(arguments), std::align_val_t{header_bytes}); }

struct call_configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  hipStream_t stream;
  const char* written;
};

/// A stack, since a launch's arguments may make launches of their own. It has no destructor, so that those of static
/// objects can still launch.
struct pending_launches {
  std::array<call_configuration, 16> configurations{};
  std::size_t count = 0;
  const char* written = nullptr;  ///< Of the launch that is about to be pushed, or has just been popped.
  bool overlaps_previous = false;
};
constinit thread_local pending_launches pending;

}  // namespace

bound_kernel::bound_kernel(const void* handle, void** arguments) : handle_(handle) {
  if (pending.written != nullptr) written_ = std::exchange(pending.written, nullptr);
  overlaps_previous_ = std::exchange(pending.overlaps_previous, false);
  const std::scoped_lock guard(registry().lock);
  const auto found = registry().by_handle.find(handle);
  if (found == registry().by_handle.end()) return;
  const kernel_record& kernel = found->second;
  const std::size_t size = kernel.arguments.empty() ? 0 : kernel.arguments.back().offset + kernel.arguments.back().size;
  std::byte* const block = allocate_arguments(size);
  for (const argument_extent& each : kernel.arguments) std::memcpy(block + each.offset, *arguments++, each.size);
  name_ = kernel.name;
  body_ = {block, size, kernel.entry, clone_arguments, free_arguments};
  most_threads_ = kernel.most_threads;
  is_deterministic_ = kernel.is_deterministic;
}

bound_kernel::~bound_kernel() {
  if (body_.closure != nullptr) free_arguments(body_.closure);
}

hipError_t bound_kernel::refuse() { return record_error(hipErrorInvalidDeviceFunction); }

bool is_kernel_handle(const void* kernel) {
  const std::scoped_lock guard(registry().lock);
  return registry().by_handle.contains(kernel);
}

hipError_t launch_by_handle(const void* kernel, dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes,
                            hipStream_t stream, bool cooperative) {
  if (!is_kernel_handle(kernel))
    return refuse_call("hipLaunchKernel", "a kernel in a void*, unless lanewise-hipcc builds it");
  return bound_kernel(kernel, arguments).launch(grid, block, shared_bytes, stream, cooperative);
}

extern "C" {

void lanewise_register_source() {
  __tsan_init();
  note_new_module();
}

void lanewise_register_kernel(const void* handle, const char* name, void (*entry)(const void*), unsigned most_threads,
                              unsigned is_deterministic, unsigned argument_count, const void* extents) {
  const std::scoped_lock guard(registry().lock);
  registry().by_handle[handle] = {
      name, entry, most_threads, is_deterministic != 0, {static_cast<const argument_extent*>(extents), argument_count}};
}

void lanewise_always_start_in_order(void (*entry)(const void*)) { always_start_in_order(entry); }

void lanewise_name_launch(const char* written) { pending.written = written; }

void lanewise_allow_overlap() { pending.overlaps_previous = true; }

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream) {
  pending.configurations[pending.count++ % pending.configurations.size()] = {grid, block, shared_bytes, stream,
                                                                             std::exchange(pending.written, nullptr)};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes, hipStream_t* stream) {
  const call_configuration& latest = pending.configurations[--pending.count % pending.configurations.size()];
  *grid = latest.grid;
  *block = latest.block;
  *shared_bytes = latest.shared_bytes;
  *stream = latest.stream;
  pending.written = latest.written;
  return hipSuccess;
}

hipError_t __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream) {
  return __hipPushCallConfiguration(grid, block, shared_bytes, stream);
}

hipError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes, hipStream_t* stream) {
  return __hipPopCallConfiguration(grid, block, shared_bytes, stream);
}

}  // extern "C"

}  // namespace lanewise::sim::detail
