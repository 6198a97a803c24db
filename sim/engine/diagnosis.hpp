#pragma once

// The parts that the engine's findings have in common.

#include <lanewise/sim/finding.hpp>

#include <string>

#include "engine/lane.hpp"
#include "events/call_site.hpp"

namespace lanewise::sim::detail {

/// A lane at the site where it last stopped.
finding_side side_of(const lane& party, std::string action);

finding diagnose_launch(call_site site, std::string message, std::string cause);

}  // namespace lanewise::sim::detail
