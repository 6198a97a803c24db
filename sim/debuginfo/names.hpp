#pragma once

// How reports spell kernels, blocks and threads.

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace lanewise::sim::detail {

/// A kernel or a type. If its name is long, its template arguments become "..." from the innermost outwards.
std::string short_name(std::string_view name);

/// The blockIdx or threadIdx of a linear index, in a grid or a block of this size.
xyz coordinates_of(std::uint64_t index, xyz size);

/// Such as "7" where the size has one dimension, and "(3, 1, 0)" where it has several.
std::string index_name(std::uint64_t index, xyz size);

}  // namespace lanewise::sim::detail
