#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <vector>

#include "engine/heap.hpp"

namespace lanewise::sim::detail {

/// A memory-leak for each chain of calls that made allocations, after the one numbered `after`, that are still live.
std::vector<finding> find_leaks(const heap& memory, std::uint64_t after);

}  // namespace lanewise::sim::detail
