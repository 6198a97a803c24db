#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <optional>

#include "report/timeline/history.hpp"

namespace lanewise::sim::detail::tracing {

/// Notes where a finding that has just been made lies in the history, and keeps the blocks that it names.
void place_finding(history& kept, const finding& found, std::optional<std::uint64_t> launch);

}  // namespace lanewise::sim::detail::tracing
