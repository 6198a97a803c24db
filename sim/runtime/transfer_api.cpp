// HIP's copies and memsets.

#include <lanewise/sim/hip/unsupported.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <cstring>

#include "events/unwinding.hpp"
#include "report/describe.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

/// The distances in bytes between one side's rows, and between its slices.
struct pitches {
  std::size_t row = 0;
  std::size_t slice = 0;
};

struct transfer {
  void* destination = nullptr;
  const void* source = nullptr;  ///< Null for a memset.
  int value = 0;                 ///< A memset repeats the low `value_size` bytes of this.
  std::size_t value_size = 1;
  std::size_t size = 0;  ///< Of each row.
  std::size_t rows = 1;
  std::size_t slices = 1;
  pitches destination_pitches{};
  pitches source_pitches{};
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

void fill_row(const transfer& work, std::byte* row) {
  if (work.value_size == 1) {
    std::memset(row, work.value, work.size);
    return;
  }
  for (std::size_t at = 0; at < work.size; at += work.value_size) std::memcpy(row + at, &work.value, work.value_size);
}

hipError_t carry_out_row(const transfer& work, std::size_t row, std::size_t slice, timeline stream) {
  device& gpu = locked_device();
  const auto start = [=](const void* base, pitches apart) {
    return reinterpret_cast<std::uintptr_t>(base) + row * apart.row + slice * apart.slice;
  };
  transfer_event event{.stream = stream,
                       .destination = start(work.destination, work.destination_pitches),
                       .source = start(work.source, work.source_pitches),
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
    fill_row(work, reinterpret_cast<std::byte*>(event.destination));
  } else {
    std::memmove(reinterpret_cast<void*>(event.destination), reinterpret_cast<const void*>(event.source), work.size);
  }
  return hipSuccess;
}

hipError_t carry_out(const transfer& work, timeline stream) {
  for (std::size_t slice = 0; slice < work.slices; ++slice) {
    for (std::size_t row = 0; row < work.rows; ++row) {
      if (const hipError_t error = carry_out_row(work, row, slice, stream); error != hipSuccess) return error;
    }
  }
  locked_device().nanoseconds += 1000 + work.size * work.rows * work.slices / 100;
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

hipError_t submit(transfer work, hipStream_t stream, bool synchronous, const void* caller) {
  return host_call([&](device& gpu) {
    if (work.kind < hipMemcpyHostToHost || work.kind > hipMemcpyDefault) return hipErrorInvalidMemcpyDirection;
    if (work.size == 0 || work.rows == 0 || work.slices == 0) return hipSuccess;
    if (work.destination == nullptr) return hipErrorInvalidValue;
    work.site = observed_site(gpu, caller);
    return gpu.enqueue(
        stream,
        [&](timeline queue) {
          const hipError_t error = carry_out(work, queue);
          return error == hipSuccess && host_waits(work, synchronous) ? gpu.wait_for(queue) : error;
        },
        [&] { return [work](timeline queue) { return carry_out(work, queue); }; });
  });
}

hipError_t copy(void* destination, const void* source, std::size_t size, hipMemcpyKind kind, hipStream_t stream,
                bool synchronous, const void* caller) {
  if (source == nullptr && size != 0) return record_error(hipErrorInvalidValue);
  return submit({.destination = destination, .source = source, .size = size, .kind = kind}, stream, synchronous,
                caller);
}

template <class Value>
hipError_t fill(void* destination, Value value, std::size_t count, hipStream_t stream, bool synchronous,
                const void* caller) {
  if (count > SIZE_MAX / sizeof value || reinterpret_cast<std::uintptr_t>(destination) % sizeof value != 0)
    return record_error(hipErrorInvalidValue);
  return submit({.destination = destination, .value = value, .value_size = sizeof value, .size = count * sizeof value},
                stream, synchronous, caller);
}

pitches pitches_of(const hipPitchedPtr& side) { return {side.pitch, side.pitch * side.ysize}; }

void* corner_of(const hipPitchedPtr& side, hipPos at) {
  return static_cast<std::byte*>(side.ptr) + at.x + at.y * side.pitch + at.z * pitches_of(side).slice;
}

hipError_t check_box(const hipPitchedPtr& side, hipPos at, hipExtent extent) {
  if (at.x + extent.width > side.pitch) return hipErrorInvalidPitchValue;
  const bool needs_slices = at.z + extent.depth > 1;
  return side.ptr == nullptr || (needs_slices && at.y + extent.height > side.ysize) ? hipErrorInvalidValue : hipSuccess;
}

bool is_empty(hipExtent extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

hipError_t copy_box(const hipMemcpy3DParms* box, hipStream_t stream, bool synchronous, const void* caller) {
  if (box == nullptr) return record_error(hipErrorInvalidValue);
  if (box->srcArray != nullptr || box->dstArray != nullptr) return refuse_call("hipMemcpy3D", "texture arrays");
  if (is_empty(box->extent)) return hipSuccess;
  for (const hipError_t error :
       {check_box(box->dstPtr, box->dstPos, box->extent), check_box(box->srcPtr, box->srcPos, box->extent)}) {
    if (error != hipSuccess) return record_error(error);
  }
  return submit({.destination = corner_of(box->dstPtr, box->dstPos),
                 .source = corner_of(box->srcPtr, box->srcPos),
                 .size = box->extent.width,
                 .rows = box->extent.height,
                 .slices = box->extent.depth,
                 .destination_pitches = pitches_of(box->dstPtr),
                 .source_pitches = pitches_of(box->srcPtr),
                 .kind = box->kind},
                stream, synchronous, caller);
}

hipMemcpy3DParms as_box(void* destination, std::size_t destination_pitch, const void* source, std::size_t source_pitch,
                        std::size_t width, std::size_t height, hipMemcpyKind kind) {
  hipMemcpy3DParms box{};
  box.srcPtr = {const_cast<void*>(source), source_pitch, width, height};
  box.dstPtr = {destination, destination_pitch, width, height};
  box.extent = {width, height, 1};
  box.kind = kind;
  return box;
}

hipError_t fill_box(const hipPitchedPtr& destination, int byte, hipExtent extent, hipStream_t stream, bool synchronous,
                    const void* caller) {
  if (is_empty(extent)) return hipSuccess;
  if (check_box(destination, {}, extent) != hipSuccess) return record_error(hipErrorInvalidValue);
  return submit({.destination = destination.ptr,
                 .value = byte,
                 .size = extent.width,
                 .rows = extent.height,
                 .slices = extent.depth,
                 .destination_pitches = pitches_of(destination)},
                stream, synchronous, caller);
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
  return fill(destination, static_cast<unsigned char>(byte), size, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemsetAsync(void* destination, int byte, std::size_t size, hipStream_t stream) {
  return fill(destination, static_cast<unsigned char>(byte), size, stream, false, __builtin_return_address(0));
}

hipError_t hipMemcpyWithStream(void* destination, const void* source, std::size_t size, hipMemcpyKind kind,
                               hipStream_t stream) {
  return copy(destination, source, size, kind, stream, true, __builtin_return_address(0));
}

hipError_t hipMemsetD16(void* destination, unsigned short value, std::size_t count) {
  return fill(destination, value, count, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemsetD16Async(void* destination, unsigned short value, std::size_t count, hipStream_t stream) {
  return fill(destination, value, count, stream, false, __builtin_return_address(0));
}

hipError_t hipMemsetD32(void* destination, int value, std::size_t count) {
  return fill(destination, value, count, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemsetD32Async(void* destination, int value, std::size_t count, hipStream_t stream) {
  return fill(destination, value, count, stream, false, __builtin_return_address(0));
}

hipError_t hipMemcpy2D(void* destination, std::size_t destination_pitch, const void* source, std::size_t source_pitch,
                       std::size_t width, std::size_t height, hipMemcpyKind kind) {
  const hipMemcpy3DParms box = as_box(destination, destination_pitch, source, source_pitch, width, height, kind);
  return copy_box(&box, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemcpy2DAsync(void* destination, std::size_t destination_pitch, const void* source,
                            std::size_t source_pitch, std::size_t width, std::size_t height, hipMemcpyKind kind,
                            hipStream_t stream) {
  const hipMemcpy3DParms box = as_box(destination, destination_pitch, source, source_pitch, width, height, kind);
  return copy_box(&box, stream, false, __builtin_return_address(0));
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms* copy) {
  return copy_box(copy, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream) {
  return copy_box(copy, stream, false, __builtin_return_address(0));
}

hipError_t hipMemset2D(void* destination, std::size_t pitch, int byte, std::size_t width, std::size_t height) {
  return fill_box({destination, pitch, width, height}, byte, {width, height, 1}, nullptr, true,
                  __builtin_return_address(0));
}

hipError_t hipMemset2DAsync(void* destination, std::size_t pitch, int byte, std::size_t width, std::size_t height,
                            hipStream_t stream) {
  return fill_box({destination, pitch, width, height}, byte, {width, height, 1}, stream, false,
                  __builtin_return_address(0));
}

hipError_t hipMemset3D(hipPitchedPtr destination, int byte, hipExtent extent) {
  return fill_box(destination, byte, extent, nullptr, true, __builtin_return_address(0));
}

hipError_t hipMemset3DAsync(hipPitchedPtr destination, int byte, hipExtent extent, hipStream_t stream) {
  return fill_box(destination, byte, extent, stream, false, __builtin_return_address(0));
}

}  // extern "C"

}  // namespace lanewise::sim::detail
