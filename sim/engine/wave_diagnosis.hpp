#pragma once

// Puts the faults of wave operations into words.

#include <lanewise/sim/finding.hpp>

#include <string>

#include "base/lane_set.hpp"
#include "engine/wave_state.hpp"

namespace lanewise::sim::detail {

/// As `side_of`, for a lane that may have exited.
finding_side side_in(const wave_state& group, unsigned index, std::string action);

/// The lanes in `absent` never come to the masked operation that `caller` waits in.
finding diagnose_mismatch(const wave_state& group, const lane& caller, lane_set absent);
finding diagnose_inactive_lane(const wave_state& group, lane_set readers);

}  // namespace lanewise::sim::detail
