// HIP's copies and memsets.

#include <lanewise/sim/hip/unsupported.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <optional>
#include <set>

#include "debuginfo/describe.hpp"
#include "debuginfo/variables.hpp"
#include "events/unwinding.hpp"
#include "runtime/device.hpp"
#include "runtime/device_variables.hpp"
#include "runtime/host_compiled_variables.hpp"
#include "runtime/transfer.hpp"

namespace lanewise::sim::detail {
namespace {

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

/// Makes pitched memory of a side that is an array, and returns the size of its texels, or 0 if the box is not in it.
std::size_t resolve_array(hipArray_t array, hipPitchedPtr& side, hipPos& at, hipExtent extent) {
  const device_lock gpu;
  if (!gpu->arrays.holds(array) || side.ptr != nullptr || at.x + extent.width > array->width ||
      at.y + extent.height > array->height || at.z + extent.depth > array->slices)
    return 0;
  side = {array->texels, array->pitch, array->pitch, array->height};
  at.x *= array->texel_bytes();
  return array->texel_bytes();
}

/// With an array on either side, a width counts its texels.
bool resolve_arrays(hipMemcpy3DParms& box) {
  std::size_t texel = 1;
  if (box.srcArray != nullptr) texel = resolve_array(box.srcArray, box.srcPtr, box.srcPos, box.extent);
  if (box.dstArray != nullptr) {
    const std::size_t own = resolve_array(box.dstArray, box.dstPtr, box.dstPos, box.extent);
    texel = box.srcArray == nullptr || own == texel ? own : 0;
  }
  box.extent.width *= texel;
  return texel != 0;
}

hipError_t copy_box(const hipMemcpy3DParms* asked, hipStream_t stream, bool synchronous, const void* caller) {
  std::optional<hipMemcpy3DParms> box = asked == nullptr ? std::nullopt : std::optional(*asked);
  if (!box || !resolve_arrays(*box)) return record_error(hipErrorInvalidValue);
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

/// A managed variable does, and one that cannot change.
bool serves_every_device(std::uintptr_t address, const place& where) {
  const variable* const holder = variable_at(address, where);
  return holder != nullptr && holder->kind != variable_kind::ordinary;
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
    const std::optional<std::uintptr_t> own = address_on(gpu.current_id(), base);
    if (!own && gpu.current_id() != 0 && !serves_every_device(base, where))
      return refuse_call("a call that takes a symbol", variables_without_copies);
    if (!own) keep_first_value(base, where);
    gpu.events().publish(&observer::on_symbol, own.value_or(base), variable.size);
    *address = reinterpret_cast<void*>(own.value_or(base) + offset);
    return hipSuccess;
  });
}

/// A variable's address looks like the host's, so hipMemcpyDefault must be told that it is on the device.
hipMemcpyKind kind_with_symbol(hipMemcpyKind kind, const void* other_side, hipMemcpyKind with_host) {
  if (kind != hipMemcpyDefault) return kind;
  return heap::contains(reinterpret_cast<std::uintptr_t>(other_side)) ? hipMemcpyDeviceToDevice : with_host;
}

}  // namespace

hipError_t find_symbol(void** address, symbol variable) {
  return locate(address, variable, 0, 0, __builtin_return_address(0));
}

hipError_t copy_to_symbol(symbol variable, const void* source, std::size_t size, std::size_t offset, hipMemcpyKind kind,
                          hipStream_t stream, bool waits) {
  void* destination = nullptr;
  kind = kind_with_symbol(kind, source, hipMemcpyHostToDevice);
  const hipError_t error = locate(&destination, variable, size, offset, __builtin_return_address(0));
  return error != hipSuccess ? error
                             : copy(destination, source, size, kind, stream, waits, __builtin_return_address(0));
}

hipError_t copy_from_symbol(void* destination, symbol variable, std::size_t size, std::size_t offset,
                            hipMemcpyKind kind, hipStream_t stream, bool waits) {
  void* source = nullptr;
  kind = kind_with_symbol(kind, destination, hipMemcpyDeviceToHost);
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

hipError_t hipMemcpyPeerAsync(void* destination, int to_device, const void* source, int from_device, std::size_t size,
                              hipStream_t stream) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    if (!gpu.has_device(to_device) || !gpu.has_device(from_device)) return hipErrorInvalidDevice;
    return copy(destination, source, size, hipMemcpyDeviceToDevice, stream, false, caller);
  });
}

// It takes its turn in the null streams of both devices, and of the current one. The host does not wait.
hipError_t hipMemcpyPeer(void* destination, int to_device, const void* source, int from_device, std::size_t size) {
  return host_call([&, caller = __builtin_return_address(0)](device& gpu) {
    if (!gpu.has_device(to_device) || !gpu.has_device(from_device)) return hipErrorInvalidDevice;
    const queue_id own = gpu.null_stream(gpu.current_id()).id;
    std::set others{to_device, from_device};
    others.erase(gpu.current_id());
    for (const int other : others) {
      if (const hipError_t error = gpu.begin_work(gpu.null_stream(other)); error != hipSuccess) return error;
      gpu.order(gpu.null_stream(other).id, own);
    }
    const hipError_t error = copy(destination, source, size, hipMemcpyDeviceToDevice, hipStreamLegacy, true, caller);
    for (const int other : others) gpu.order(own, gpu.null_stream(other).id);
    return error;
  });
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
