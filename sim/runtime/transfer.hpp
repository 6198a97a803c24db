#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {

/// The distances in bytes between one side's rows, and between its slices.
struct pitches {
  std::size_t row = 0;
  std::size_t slice = 0;
};

/// A copy or a memset, of one or more rows.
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

/// Checks the work and does it, as the next of a stream. Needs the device's lock.
hipError_t carry_out(const transfer& work, queue_id stream);

/// Enqueues the work for the HIP call that returns to `caller`, and waits where that call would on a GPU.
hipError_t submit(transfer work, hipStream_t stream, bool synchronous, const void* caller);

}  // namespace lanewise::sim::detail
