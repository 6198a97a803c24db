// What a kernel's `malloc` and `free` call. Each block of memory is an allocation, with all the checks of one.

#include <algorithm>

#include "debuginfo/describe.hpp"
#include "engine/known_ranges.hpp"
#include "engine/lane_call.hpp"
#include "engine/load_batch.hpp"
#include "engine/wave.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {

extern "C" {

void* lanewise_device_malloc(std::size_t size) {
  const lane_call call(__builtin_return_address(0));
  device& gpu = locked_device();
  kernel_heap& taken = gpu.kernels_heap;
  // AMD's heap grows as it must.
  if (gpu.is_nvidia() && size > taken.limit - std::min(taken.limit, taken.bytes)) return nullptr;
  void* pointer = nullptr;
  const call_site site = call.self().site;
  if (gpu.allocate(&pointer, size, allocation_kind::device, queue_id::host, site, gpu.peers.running) != hipSuccess ||
      pointer == nullptr)
    return nullptr;
  taken.addresses.insert(reinterpret_cast<std::uintptr_t>(pointer));
  taken.bytes += size;
  return pointer;
}

void lanewise_device_free(void* pointer) {
  if (pointer == nullptr) return;
  const lane_call call(__builtin_return_address(0));
  lane& self = call.self();
  device& gpu = locked_device();
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const place where = classify(address);
  if (!gpu.kernels_heap.addresses.contains(address)) {
    const bool is_freed = where.allocation != nullptr && where.allocation->freed;
    gpu.current().report(finding_about(
        is_freed ? finding_kind::use_after_free : finding_kind::out_of_bounds,
        {"free", &self, address, 0, where, self.site},
        is_freed ? "it is freed twice" : "a kernel can free only the pointer that a kernel's malloc or new returned"));
    self.owner->stop_launch(self, hipErrorIllegalAddress);
  }
  // The launch has taken this memory to be live until its end.
  batched_loads->before_store(address, where.size);
  launch_ranges.begin_launch();
  static_cast<void>(gpu.free(address, self.block->launch->stream, self.site));
}

}  // extern "C"

}  // namespace lanewise::sim::detail
