#pragma once

// For an allocator that cuts buffers out of a larger allocation. Once it has marked one buffer of an allocation, only
// that allocation's marked buffers may be touched.

#include <hip/driver_types.h>

#include <cstddef>

namespace lanewise::sim {

/// Fails unless the bytes lie in one live allocation, and in none of its marked buffers.
hipError_t mark_buffer(const void* buffer, std::size_t size);

/// Gives a marked buffer back to its pool. Work that was enqueued before may still use it.
hipError_t unmark_buffer(const void* buffer);

}  // namespace lanewise::sim
