#include "runtime/transfer.hpp"

#include <cstdint>
#include <cstring>

namespace lanewise::sim::detail {
namespace {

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

hipError_t carry_out_row(const transfer& work, std::size_t row, std::size_t slice, queue_id stream) {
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

enum class memory : std::uint8_t { device, pinned, managed, pageable };

/// `one_way` is the kind of copy that has the device on this side alone.
memory memory_at(const void* pointer, hipMemcpyKind kind, hipMemcpyKind one_way) {
  const place where = classify(reinterpret_cast<std::uintptr_t>(pointer));
  if (where.allocation == nullptr) return on_device(where, kind, one_way) ? memory::device : memory::pageable;
  if (where.allocation->kind == allocation_kind::device) return memory::device;
  return where.allocation->kind == allocation_kind::pinned ? memory::pinned : memory::managed;
}

enum class host_wait : std::uint8_t { none, for_earlier_work, for_the_transfer };

/// What the host has waited for when the call returns. A call's name says little about that.
host_wait wait_of(const transfer& work, bool synchronous, bool is_nvidia) {
  const bool is_memset = work.source == nullptr;
  const memory to = memory_at(work.destination, is_memset ? hipMemcpyHostToDevice : work.kind, hipMemcpyHostToDevice);
  const memory from = is_memset ? memory::device : memory_at(work.source, work.kind, hipMemcpyDeviceToHost);
  if (to == memory::pageable) return host_wait::for_the_transfer;
  if (!synchronous) {
    const bool within_host = to == memory::pinned && (from == memory::pinned || from == memory::pageable);
    return is_nvidia && within_host ? host_wait::for_the_transfer : host_wait::none;
  }
  if (to == memory::device && from == memory::device) return host_wait::none;
  // CUDA returns once pageable memory is in its staging buffer, which may be before the bytes reach the device.
  if (is_nvidia && to == memory::device && from == memory::pageable) return host_wait::for_earlier_work;
  return host_wait::for_the_transfer;
}

/// CUDA cannot capture a synchronous call. HIP refuses one in the default stream while any stream is capturing.
hipError_t forbid_synchronous(device& gpu, hipStream_t handle, const ihipStream_t& stream) {
  if (!gpu.is_nvidia())
    return handle == nullptr ? gpu.forbid_during_any_capture(hipErrorStreamCaptureImplicit) : hipSuccess;
  if (stream.capture) return stream.capture->invalidate(hipErrorStreamCaptureUnsupported);
  return stream.is_null ? gpu.forbid_null_stream() : hipSuccess;
}

}  // namespace

hipError_t carry_out(const transfer& work, queue_id stream) {
  for (std::size_t slice = 0; slice < work.slices; ++slice) {
    for (std::size_t row = 0; row < work.rows; ++row) {
      if (const hipError_t error = carry_out_row(work, row, slice, stream); error != hipSuccess) return error;
    }
  }
  locked_device().nanoseconds += 1000 + work.size * work.rows * work.slices / 100;
  return hipSuccess;
}

namespace {

/// Pageable memory is read before the call returns, even if the host does not wait.
bool cannot_be_put_off(const transfer& work, host_wait wait) {
  return wait != host_wait::none ||
         (work.source != nullptr && memory_at(work.source, work.kind, hipMemcpyDeviceToHost) == memory::pageable);
}

later_work for_later(const transfer& work) {
  return {work.source == nullptr ? hipGraphNodeTypeMemset : hipGraphNodeTypeMemcpy,
          [work](queue_id in) { return carry_out(work, in); }};
}

}  // namespace

hipError_t submit(transfer work, hipStream_t stream, bool synchronous, const void* caller) {
  return host_call([&](device& gpu) {
    if (work.kind < hipMemcpyHostToHost || work.kind > hipMemcpyDefault) return hipErrorInvalidMemcpyDirection;
    if (work.size == 0 || work.rows == 0 || work.slices == 0) return hipSuccess;
    if (work.destination == nullptr) return hipErrorInvalidValue;
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    const hipError_t forbidden = synchronous ? forbid_synchronous(gpu, stream, *queue) : hipSuccess;
    if (forbidden != hipSuccess) return forbidden;
    work.site = observed_site(gpu, caller);
    const host_wait wait = wait_of(work, synchronous, gpu.is_nvidia());
    if (!queue->capture && cannot_be_put_off(work, wait)) gpu.finish_waiting_launch();
    const hipError_t earlier = wait == host_wait::for_earlier_work ? gpu.wait_for_stream(*queue) : hipSuccess;
    const hipError_t own = gpu.enqueue(
        stream,
        [&](queue_id in) {
          const hipError_t error = carry_out(work, in);
          return error == hipSuccess && wait == host_wait::for_the_transfer ? gpu.wait_for(in) : error;
        },
        [&] { return for_later(work); });
    return earlier != hipSuccess ? earlier : own;
  });
}

}  // namespace lanewise::sim::detail
