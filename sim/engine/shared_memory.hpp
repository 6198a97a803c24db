#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "events/place.hpp"

namespace lanewise::sim::detail {

/// What fresh device and dynamic shared memory holds: the same in every run, and unlikely to pass for a result.
inline constexpr unsigned char unwritten_byte = 0xa5;

// These concern the calling thread's dynamic shared memory, of which a launch asked for `size` bytes.
void clear_dynamic_shared(std::size_t size);
std::optional<place> classify_dynamic_shared(std::uintptr_t address, std::size_t size);

}  // namespace lanewise::sim::detail
