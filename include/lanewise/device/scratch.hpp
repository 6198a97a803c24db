#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <memory>

namespace lanewise::detail {

/// The two-step protocol of every call: with no scratch, say how much is needed; otherwise `run` with `bytes` of it
/// that are aligned.
template <class Run>
hipError_t with_scratch(void* scratch, std::size_t& scratch_bytes, std::size_t bytes, std::size_t alignment, Run run) {
  // Never 0, since allocating that may give the null pointer that asks for the size.
  const std::size_t needed = bytes + alignment;
  if (scratch == nullptr) {
    scratch_bytes = needed;
    return hipSuccess;
  }
  if (scratch_bytes < needed) return hipErrorInvalidValue;
  std::size_t space = scratch_bytes;
  return run(static_cast<std::byte*>(std::align(alignment, bytes, scratch, space)));
}

/// The short forms: makes `call(scratch, scratch_bytes)` with stream-ordered memory.
template <class Call>
hipError_t with_stream_memory(hipStream_t stream, Call call) {
  void* scratch = nullptr;
  std::size_t bytes = 0;
  if (const hipError_t error = call(scratch, bytes); error != hipSuccess) return error;
  if (const hipError_t error = hipMallocAsync(&scratch, bytes, stream); error != hipSuccess) return error;
  const hipError_t called = call(scratch, bytes);
  const hipError_t freed = hipFreeAsync(scratch, stream);
  return called != hipSuccess ? called : freed;
}

}  // namespace lanewise::detail
