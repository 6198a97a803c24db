#pragma once

#include <lanewise/sim/hip/launch.hpp>

namespace lanewise::sim::detail {

/// A vendor's library may count on what its own GPUs do and no manual promises: that blocks start in the order of their
/// indices. Under every schedule, those of the kernel with this entry do.
void always_start_in_order(void (*entry)(const void*));

bool always_starts_in_order(const kernel_body& body);

}  // namespace lanewise::sim::detail
