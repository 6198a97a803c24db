// HIP's functions that allocate and free memory.

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/device.hpp"
#include "runtime/limits.hpp"

namespace lanewise::sim::detail {
namespace {

hipError_t allocate_now(void** pointer, std::size_t size, allocation_kind kind, const void* caller) {
  return host_call([&](device& gpu) {
    const hipError_t error = gpu.forbid_unsafe_call();
    return error != hipSuccess
               ? error
               : gpu.allocate(pointer, size, kind, queue_id::host, observed_site(gpu, caller), gpu.current_id());
  });
}

hipError_t free_now(void* pointer, bool expects_pinned, const void* caller) {
  return host_call([&](device& gpu) {
    if (pointer == nullptr) return hipSuccess;
    if (const hipError_t error = gpu.forbid_unsafe_call(); error != hipSuccess) return error;
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const allocation* const owner = classify(address).allocation;
    if (owner != nullptr && owner->registered) return hipErrorInvalidValue;
    // HIP's two calls free any kind of memory, and always wait. CUDA's do neither.
    const bool is_cudas = gpu.is_nvidia() && owner != nullptr && !owner->freed;
    if (is_cudas && expects_pinned != (owner->kind == allocation_kind::pinned)) return hipErrorInvalidValue;
    const hipError_t earlier = is_cudas && owner->stream_ordered ? hipSuccess : gpu.wait_for_all();
    const hipError_t own = gpu.free(address, queue_id::host, observed_site(gpu, caller));
    return earlier != hipSuccess ? earlier : own;
  });
}

/// What a captured hipMallocAsync returned. Each launch of the graph allocates it afresh, at the same address.
class graph_memory {
 public:
  explicit graph_memory(const allocation& record) : record_(&record) { locked_device().memory.hold(record); }
  graph_memory(const graph_memory&) = delete;
  graph_memory(graph_memory&&) = delete;
  graph_memory& operator=(const graph_memory&) = delete;
  graph_memory& operator=(graph_memory&&) = delete;

  /// Memory that a launch has allocated and nothing has freed outlives the graph.
  ~graph_memory() {
    heap& memory = locked_device().memory;
    if (!launched_ && !record_->freed) memory.free(*record_, record_->allocated_at);
    memory.let_go(*record_);
  }

  hipError_t allocate(queue_id stream) {
    device& gpu = locked_device();
    if (std::exchange(launched_, true) && !record_->freed && gpu.is_nvidia()) return hipErrorInvalidValue;
    gpu.memory.revive(*record_);
    gpu.events().publish(&observer::on_allocate, allocation_event{record_, stream});
    return hipSuccess;
  }

 private:
  const allocation* record_;
  bool launched_ = false;
};

hipError_t capture_allocation(device& gpu, ihipStream_t& stream, void** pointer, std::size_t size, call_site site,
                              int id) {
  if (stream.capture->invalidated) return hipErrorStreamCaptureInvalidated;
  const hipError_t error = gpu.allocate(pointer, size, allocation_kind::device, queue_id::host, site, id);
  if (error != hipSuccess || size == 0) return error;
  const auto memory = std::make_shared<graph_memory>(*classify(reinterpret_cast<std::uintptr_t>(*pointer)).allocation);
  stream.capture->add(stream, {hipGraphNodeTypeMemAlloc, [memory](queue_id queue) { return memory->allocate(queue); }});
  return hipSuccess;
}

/// Without a pool, the memory is that of the stream's device.
hipError_t allocate_in_order(void** pointer, std::size_t size, std::optional<hipMemPool_t> pool, hipStream_t stream,
                             const void* caller) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (pool && !gpu.memory_pools.holds(*pool)) return hipErrorInvalidValue;
    const int id = pool ? (*pool)->device : queue->device;
    const call_site site = observed_site(gpu, caller);
    if (queue->capture) return capture_allocation(gpu, *queue, pointer, size, site, id);
    gpu.finish_waiting_launch();
    const hipError_t error = gpu.begin_work(*queue);
    return error != hipSuccess ? error : gpu.allocate(pointer, size, allocation_kind::device, queue->id, site, id);
  });
}

hipError_t allocate_rows(void** pointer, std::size_t* pitch, hipExtent extent, const void* caller) {
  if (pitch == nullptr) return record_error(hipErrorInvalidValue);
  *pitch = (extent.width + pitch_alignment - 1) / pitch_alignment * pitch_alignment;
  std::size_t size = 0;
  if (*pitch < extent.width || __builtin_mul_overflow(*pitch, extent.height, &size) ||
      __builtin_mul_overflow(size, extent.depth, &size))
    return record_error(hipErrorOutOfMemory);
  return allocate_now(pointer, size, allocation_kind::device, caller);
}

/// Where managed memory lies changes no result, so a hint about it is only checked.
hipError_t check_hint(const void* pointer, std::size_t size, int device) {
  if (!locked_device().has_device(device) && device != hipCpuDeviceId) return hipErrorInvalidDevice;
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const place where = classify(address);
  const bool is_managed = where.allocation == nullptr
                              ? where.region == region::static_storage
                              : where.allocation->kind == allocation_kind::managed && !where.allocation->freed;
  const std::size_t offset = address - where.base;
  return is_managed && offset < where.size && size <= where.size - offset ? hipSuccess : hipErrorInvalidValue;
}

hipPointerAttribute_t attributes_of(void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const allocation* const owner = classify(address).allocation;
  if (owner == nullptr || owner->freed || address - owner->base >= owner->size)
    return {hipMemoryTypeUnregistered, -2, nullptr, pointer, 0};
  if (owner->kind == allocation_kind::device) return {hipMemoryTypeDevice, owner->device, pointer, nullptr, 0};
  if (owner->kind == allocation_kind::managed) return {hipMemoryTypeManaged, owner->device, pointer, pointer, 1};
  return {hipMemoryTypeHost, owner->device, pointer, pointer, 0};
}

}  // namespace

std::size_t device::free_bytes(int id) {
  const options& chosen = current().chosen();
  std::size_t used = memory.bytes_in_use();
  if (chosen.devices > 1) {
    used = 0;
    for (const allocation& each : memory.records())
      used += !each.freed && each.device == id && each.kind != allocation_kind::pinned ? each.size : 0;
  }
  return chosen.device_memory - std::min(chosen.device_memory, used);
}

hipError_t device::allocate(void** pointer, std::size_t size, allocation_kind kind, queue_id stream, call_site site,
                            int id) {
  if (pointer == nullptr) return hipErrorInvalidValue;
  *pointer = nullptr;
  if (size == 0) return hipSuccess;

  const bool fits = kind == allocation_kind::pinned || size <= free_bytes(id);
  allocation* const made = fits ? memory.allocate(size, kind, site) : nullptr;
  if (made == nullptr) {
    if (current().prints()) {
      fmt::print(stderr, "lanewise: cannot allocate {} bytes: {}\n", size,
                 fits ? "the host has no address space for them"
                      : fmt::format("the simulated device has {} free of {} (--device-memory)", free_bytes(id),
                                    current().chosen().device_memory));
    }
    return hipErrorOutOfMemory;
  }
  made->device = id;
  made->stream_ordered = stream != queue_id::host;
  events().publish(&observer::on_allocate, allocation_event{made, stream});
  *pointer = reinterpret_cast<void*>(made->base);
  return hipSuccess;
}

hipError_t device::free(std::uintptr_t address, queue_id stream, call_site site) {
  const free_event event{address, classify(address), stream, site};
  const allocation* const owner = event.place.allocation;
  if (!events().propose(&observer::on_free, event) || owner == nullptr || owner->freed || owner->base != address)
    return hipErrorInvalidValue;
  if (kernels_heap.addresses.erase(address) != 0) kernels_heap.bytes -= owner->size;
  marked_buffers.erase(owner->id);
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

hipError_t hipFree(void* pointer) { return free_now(pointer, false, __builtin_return_address(0)); }
hipError_t hipHostFree(void* pointer) { return free_now(pointer, true, __builtin_return_address(0)); }

hipError_t hipMallocAsync(void** pointer, std::size_t size, hipStream_t stream) {
  return allocate_in_order(pointer, size, std::nullopt, stream, __builtin_return_address(0));
}

hipError_t hipMallocFromPoolAsync(void** pointer, std::size_t size, hipMemPool_t pool, hipStream_t stream) {
  return allocate_in_order(pointer, size, pool, stream, __builtin_return_address(0));
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (pointer == nullptr) return hipSuccess;
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const allocation* const owner = classify(address).allocation;
    if (owner != nullptr && owner->registered) return hipErrorInvalidValue;
    // CUDA lets a graph free only what a graph has allocated.
    if (queue->capture && gpu.is_nvidia() && (owner == nullptr || !owner->held_by_graph)) return hipErrorInvalidValue;
    const auto free = [address, site = observed_site(gpu, caller)](queue_id in) {
      return locked_device().free(address, in, site);
    };
    return gpu.enqueue(stream, free, [&] { return later_work{hipGraphNodeTypeMemFree, free}; });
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
    if (free != nullptr) *free = gpu.free_bytes(gpu.current_id());
    if (total != nullptr) *total = gpu.current().chosen().device_memory;
    return hipSuccess;
  });
}

hipError_t hipMallocPitch(void** pointer, std::size_t* pitch, std::size_t width, std::size_t height) {
  return allocate_rows(pointer, pitch, {width, height, 1}, __builtin_return_address(0));
}

hipError_t hipMalloc3D(hipPitchedPtr* pointer, hipExtent extent) {
  if (pointer == nullptr) return record_error(hipErrorInvalidValue);
  *pointer = {nullptr, 0, extent.width, extent.height};
  return allocate_rows(&pointer->ptr, &pointer->pitch, extent, __builtin_return_address(0));
}

hipError_t hipHostRegister(void* pointer, std::size_t size, unsigned /*flags*/) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    const auto base = reinterpret_cast<std::uintptr_t>(pointer);
    if (pointer == nullptr || size == 0 || heap::contains(base)) return hipErrorInvalidValue;
    if (const hipError_t error = gpu.forbid_unsafe_call(); error != hipSuccess) return error;
    if (gpu.memory.find_registered(base, size)) return hipErrorHostMemoryAlreadyRegistered;
    const allocation& range = gpu.memory.register_range(base, size, observed_site(gpu, caller));
    gpu.events().publish(&observer::on_allocate, allocation_event{.allocation = &range});
    return hipSuccess;
  });
}

hipError_t hipHostUnregister(void* pointer) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    const auto base = reinterpret_cast<std::uintptr_t>(pointer);
    if (const hipError_t error = gpu.forbid_unsafe_call(); error != hipSuccess) return error;
    const std::optional<place> range = gpu.memory.find_registered(base, 1);
    if (!range || range->base != base) return hipErrorHostMemoryNotRegistered;
    const hipError_t earlier = gpu.wait_for_all();
    const hipError_t own = gpu.free(base, queue_id::host, observed_site(gpu, caller));
    return earlier != hipSuccess ? earlier : own;
  });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  return host_call([&](device& /*gpu*/) { return give(attributes, attributes_of(const_cast<void*>(pointer))); });
}

hipError_t hipMemPrefetchAsync(const void* pointer, std::size_t size, int destination, hipStream_t stream) {
  return host_call([&](device& gpu) {
    return gpu.find_stream(stream) == nullptr ? hipErrorInvalidHandle : check_hint(pointer, size, destination);
  });
}

hipError_t hipMemAdvise(const void* pointer, std::size_t size, hipMemoryAdvise /*advice*/, int user_device) {
  return host_call([&](device& /*gpu*/) { return check_hint(pointer, size, user_device); });
}

// The checks already let the host use whatever managed memory no pending work does.
hipError_t hipStreamAttachMemAsync(hipStream_t stream, void* pointer, std::size_t size, unsigned flags) {
  return host_call([&](device& gpu) {
    if (gpu.find_stream(stream) == nullptr) return hipErrorInvalidHandle;
    const bool is_known = flags == hipMemAttachGlobal || flags == hipMemAttachHost || flags == hipMemAttachSingle;
    return is_known ? check_hint(pointer, size, hipCpuDeviceId) : hipErrorInvalidValue;
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
