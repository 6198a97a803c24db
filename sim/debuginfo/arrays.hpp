#pragma once

// Allocations have no type of their own. It comes from the pointer that hipMalloc set, or from one that a kernel took.

#include <lanewise/sim/finding.hpp>

#include <cstddef>
#include <span>

namespace lanewise::sim::detail {

/// Gives the finding's memory its type, and turns the bytes in its message into "in[129]" if a parameter of the kernel
/// points there, or else into "index 129 of int[129]". `arguments` are those of the running launch, if there is one.
void name_array_elements(finding& found, std::span<const std::byte> arguments);

}  // namespace lanewise::sim::detail
