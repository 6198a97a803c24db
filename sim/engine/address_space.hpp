#pragma once

#include <cstdint>

#include "engine/heap.hpp"
#include "events/place.hpp"

namespace lanewise::sim::detail {

/// The device's one heap, which outlives every static object. Use it under the device's lock, or on a worker.
heap& device_heap();

/// Classifies an address as the running lane sees it, or as the host does if none runs.
place classify(std::uintptr_t address);

}  // namespace lanewise::sim::detail
