#pragma once

// What wave operations compute, and who must take part in a masked one.

#include "base/lane_set.hpp"
#include "engine/wave_state.hpp"

namespace lanewise::sim::detail {

/// The lanes that `caller`'s masked operation waits for.
lane_set expected_members(const wave_state& group, const lane& caller);

/// Those of them that are not waiting in that same operation.
lane_set absent_members(const wave_state& group, const lane& caller);

/// Carries out the operation that all of `members` wait in. `active` also holds other groups that are answered in
/// this pass, which hardware would run in the same instruction.
void answer(wave_state& group, lane_set members, lane_set active);

}  // namespace lanewise::sim::detail
