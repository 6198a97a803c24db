// HIP's copies and memsets.

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <cstring>

#include "events/unwinding.hpp"
#include "report/describe.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

struct transfer {
  void* destination = nullptr;
  const void* source = nullptr;  ///< Null for a memset.
  int byte = 0;
  std::size_t size = 0;
  hipMemcpyKind kind = hipMemcpyDefault;
  call_site site{};
};

bool is_pageable(const place& where) { return where.region == region::other; }

/// Keeps a bad copy from the simulator's own memory when no check is there to refuse it.
bool fits(std::uintptr_t address, std::size_t size, const place& where) {
  if (where.region != region::allocation) return where.region != region::unallocated;
  return !where.allocation->freed && address - where.base <= where.size && size <= where.size - (address - where.base);
}

bool on_device(const place& where, hipMemcpyKind kind, hipMemcpyKind one_way) {
  return kind == hipMemcpyDefault ? where.region == region::allocation
                                  : kind == one_way || kind == hipMemcpyDeviceToDevice;
}

hipError_t carry_out(const transfer& work, timeline stream) {
  device& gpu = locked_device();
  transfer_event event{.stream = stream,
                       .destination = reinterpret_cast<std::uintptr_t>(work.destination),
                       .source = reinterpret_cast<std::uintptr_t>(work.source),
                       .size = work.size,
                       .is_memset = work.source == nullptr,
                       .site = work.site};
  event.destination_place = classify(event.destination);
  event.destination_on_device = event.is_memset || on_device(event.destination_place, work.kind, hipMemcpyHostToDevice);
  if (!event.is_memset) {
    event.source_place = classify(event.source);
    event.source_on_device = on_device(event.source_place, work.kind, hipMemcpyDeviceToHost);
  }
  if (!gpu.events().propose(&observer::on_transfer, event) ||
      !fits(event.destination, work.size, event.destination_place) ||
      !fits(event.source, work.size, event.source_place)) {
    return hipErrorInvalidValue;
  }
  if (event.is_memset) {
    std::memset(work.destination, work.byte, work.size);
  } else {
    std::memmove(work.destination, work.source, work.size);
  }
  gpu.nanoseconds += 1000 + work.size / 100;
  return hipSuccess;
}

/// As on a GPU, the host does not wait for a memset or a copy within device memory, even in the calls without a stream.
/// It does wait for any copy into pageable memory.
bool host_waits(const transfer& work, bool synchronous) {
  const place destination = classify(reinterpret_cast<std::uintptr_t>(work.destination));
  if (!synchronous) return is_pageable(destination);
  const auto is_device = [](const place& where) {
    return where.allocation != nullptr && where.allocation->kind == allocation_kind::device;
  };
  return !is_device(destination) ||
         (work.source != nullptr && !is_device(classify(reinterpret_cast<std::uintptr_t>(work.source))));
}

hipError_t submit(device& gpu, const transfer& work, hipStream_t stream, bool synchronous) {
  if (work.size == 0) return hipSuccess;
  if (work.destination == nullptr) return hipErrorInvalidValue;
  return gpu.enqueue(
      stream,
      [&](timeline queue) {
        const hipError_t error = carry_out(work, queue);
        return error == hipSuccess && host_waits(work, synchronous) ? gpu.wait_for(queue) : error;
      },
      [&] { return [work](timeline queue) { return carry_out(work, queue); }; });
}

hipError_t copy(void* destination, const void* source, std::size_t size, hipMemcpyKind kind, hipStream_t stream,
                bool synchronous, const void* caller) {
  return host_call([&](device& gpu) {
    if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault) return hipErrorInvalidMemcpyDirection;
    if (source == nullptr && size != 0) return hipErrorInvalidValue;
    return submit(
        gpu,
        {.destination = destination, .source = source, .size = size, .kind = kind, .site = observed_site(gpu, caller)},
        stream, synchronous);
  });
}

hipError_t fill(void* destination, int byte, std::size_t size, hipStream_t stream, bool synchronous,
                const void* caller) {
  return host_call([&](device& gpu) {
    return submit(gpu, {.destination = destination, .byte = byte, .size = size, .site = observed_site(gpu, caller)},
                  stream, synchronous);
  });
}

/// Finds the address of `size` bytes, `offset` into a variable.
hipError_t locate(void** address, symbol variable, std::size_t size, std::size_t offset, const void* caller) {
  return host_call([&](device& gpu) {
    const auto base = reinterpret_cast<std::uintptr_t>(variable.address);
    const place where = classify(base);
    if (address == nullptr) return hipErrorInvalidValue;
    if (where.region != region::static_storage) return hipErrorInvalidSymbol;
    if (offset > variable.size || size > variable.size - offset) {
      gpu.current().report({.kind = finding_kind::out_of_bounds,
                            .message = describe(base, variable.size, where),
                            .sides = {{.action = "copy", .stack = return_addresses(unwind_to(caller))}},
                            .cause = fmt::format("the copy takes {} at offset {}, and the variable has {}",
                                                 byte_count(size), offset, byte_count(variable.size))});
      return hipErrorInvalidValue;
    }
    gpu.events().publish(&observer::on_symbol, base, variable.size);
    *address = reinterpret_cast<void*>(base + offset);
    return hipSuccess;
  });
}

}  // namespace

hipError_t find_symbol(void** address, symbol variable) {
  return locate(address, variable, 0, 0, __builtin_return_address(0));
}

hipError_t copy_to_symbol(symbol variable, const void* source, std::size_t size, std::size_t offset, hipMemcpyKind kind,
                          hipStream_t stream, bool waits) {
  void* destination = nullptr;
  const hipError_t error = locate(&destination, variable, size, offset, __builtin_return_address(0));
  return error != hipSuccess ? error
                             : copy(destination, source, size, kind, stream, waits, __builtin_return_address(0));
}

hipError_t copy_from_symbol(void* destination, symbol variable, std::size_t size, std::size_t offset,
                            hipMemcpyKind kind, hipStream_t stream, bool waits) {
  void* source = nullptr;
  const hipError_t error = locate(&source, variable, size, offset, __builtin_return_address(0));
  return error != hipSuccess ? error
                             : copy(destination, source, size, kind, stream, waits, __builtin_return_address(0));
}

extern "C" {

hipError_t hipMemcpy(void* destination, const void* source, std::size_t size, hipMemcpyKind kind) {
  return copy(destination, source, size, kind, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemcpyAsync(void* destination, const void* source, std::size_t size, hipMemcpyKind kind,
                          hipStream_t stream) {
  return copy(destination, source, size, kind, stream, false, __builtin_return_address(0));
}

hipError_t hipMemset(void* destination, int byte, std::size_t size) {
  return fill(destination, byte, size, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemsetAsync(void* destination, int byte, std::size_t size, hipStream_t stream) {
  return fill(destination, byte, size, stream, false, __builtin_return_address(0));
}

}  // extern "C"

}  // namespace lanewise::sim::detail
