#pragma once

#include <lanewise/properties/detail/device_buffer.hpp>
#include <lanewise/properties/trial.hpp>

#include <hip/hip_runtime.h>

#include <cstddef>
#include <functional>

namespace lanewise::properties {

/// A device-level call with all but its scratch pair and its stream filled in.
using device_call = std::function<hipError_t(void* scratch, std::size_t& scratch_bytes, hipStream_t stream)>;

/// What the call asks for, which must not be 0.
std::size_t scratch_size(const device_call& call);

/// Exactly `size` guarded bytes, at a drawn offset and with drawn contents.
detail::device_buffer draw_scratch(trial& current, std::size_t size);

/// Enqueues the call, and fails unless it succeeds.
void enqueue(const device_call& call, const detail::device_buffer& scratch, hipStream_t stream);

/// Asks for the size, makes the call on drawn scratch and a drawn stream, waits, and checks the scratch's guards.
void run_call(trial& current, const device_call& call);

}  // namespace lanewise::properties
