// HIP's functions that allocate and free memory.

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

std::size_t free_bytes(device& gpu) {
  const std::size_t total = gpu.current().chosen().device_memory;
  return total - std::min(total, gpu.memory.bytes_in_use());
}

hipError_t allocate_now(void** pointer, std::size_t size, allocation_kind kind, const void* caller) {
  return host_call([&](device& gpu) {
    const hipError_t error = gpu.forbid_while_capturing();
    return error != hipSuccess ? error : gpu.allocate(pointer, size, kind, timeline::host, observed_site(gpu, caller));
  });
}

hipError_t free_now(void* pointer, const void* caller) {
  return host_call([&](device& gpu) {
    if (pointer == nullptr) return hipSuccess;
    if (const hipError_t error = gpu.forbid_while_capturing(); error != hipSuccess) return error;
    const hipError_t earlier = gpu.wait_for_all();
    const hipError_t own =
        gpu.free(reinterpret_cast<std::uintptr_t>(pointer), timeline::host, observed_site(gpu, caller));
    return earlier != hipSuccess ? earlier : own;
  });
}

/// A graph uses the same memory at every launch, so a captured free waits until the graph is gone.
std::shared_ptr<void> free_with_graph(void* pointer, call_site site) {
  return {pointer, [site](void* address) {
            device& gpu = locked_device();
            gpu.kernel_error = gpu.wait_for_all();
            static_cast<void>(gpu.free(reinterpret_cast<std::uintptr_t>(address), timeline::host, site));
          }};
}

}  // namespace

hipError_t device::allocate(void** pointer, std::size_t size, allocation_kind kind, timeline stream, call_site site) {
  if (pointer == nullptr) return hipErrorInvalidValue;
  *pointer = nullptr;
  if (size == 0) return hipSuccess;

  const bool fits = kind == allocation_kind::pinned || size <= free_bytes(*this);
  const allocation* const made = fits ? memory.allocate(size, kind, site) : nullptr;
  if (made == nullptr) {
    if (current().prints()) {
      fmt::print(stderr, "lanewise: cannot allocate {} bytes: {}\n", size,
                 fits ? "the host has no address space for them"
                      : fmt::format("the simulated device has {} free of {} (--device-memory)", free_bytes(*this),
                                    current().chosen().device_memory));
    }
    return hipErrorOutOfMemory;
  }
  events().publish(&observer::on_allocate, allocation_event{made, stream});
  *pointer = reinterpret_cast<void*>(made->base);
  return hipSuccess;
}

hipError_t device::free(std::uintptr_t address, timeline stream, call_site site) {
  const free_event event{address, classify(address), stream, site};
  const allocation* const owner = event.place.allocation;
  if (!events().propose(&observer::on_free, event) || owner == nullptr || owner->freed || owner->base != address)
    return hipErrorInvalidValue;
  memory.free(*owner, site);
  return hipSuccess;
}

extern "C" {

hipError_t hipMalloc(void** pointer, std::size_t size) {
  return allocate_now(pointer, size, allocation_kind::device, __builtin_return_address(0));
}

hipError_t hipMallocManaged(void** pointer, std::size_t size, unsigned /*flags*/) {
  return allocate_now(pointer, size, allocation_kind::managed, __builtin_return_address(0));
}

hipError_t hipHostMalloc(void** pointer, std::size_t size, unsigned /*flags*/) {
  return allocate_now(pointer, size, allocation_kind::pinned, __builtin_return_address(0));
}

hipError_t hipFree(void* pointer) { return free_now(pointer, __builtin_return_address(0)); }
hipError_t hipHostFree(void* pointer) { return free_now(pointer, __builtin_return_address(0)); }

hipError_t hipMallocAsync(void** pointer, std::size_t size, hipStream_t stream) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (const hipError_t error = queue->capture ? hipSuccess : gpu.order_next_work(*queue); error != hipSuccess)
      return error;
    return gpu.allocate(pointer, size, allocation_kind::device, queue->capture ? timeline::host : queue->timeline,
                        observed_site(gpu, caller));
  });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (pointer == nullptr) return hipSuccess;
    const call_site site = observed_site(gpu, caller);
    if (queue->capture) {
      queue->capture->graph.memory.push_back(free_with_graph(pointer, site));
      return hipSuccess;
    }
    const hipError_t error = gpu.order_next_work(*queue);
    return error != hipSuccess ? error : gpu.free(reinterpret_cast<std::uintptr_t>(pointer), queue->timeline, site);
  });
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return host_call([&](device& /*gpu*/) {
    const allocation* const owner = classify(reinterpret_cast<std::uintptr_t>(on_host)).allocation;
    if (on_device == nullptr || flags != 0 || owner == nullptr || owner->kind == allocation_kind::device)
      return hipErrorInvalidValue;
    *on_device = on_host;
    return hipSuccess;
  });
}

hipError_t hipMemGetInfo(std::size_t* free, std::size_t* total) {
  return host_call([&](device& gpu) {
    if (free != nullptr) *free = free_bytes(gpu);
    if (total != nullptr) *total = gpu.current().chosen().device_memory;
    return hipSuccess;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
