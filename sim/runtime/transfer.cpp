#include "runtime/transfer.hpp"

#include <cstring>

namespace lanewise::sim::detail {
namespace {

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

}  // namespace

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

}  // namespace lanewise::sim::detail
