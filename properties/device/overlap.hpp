#pragma once

#include <lanewise/properties/trial.hpp>

#include "properties/device/prepared_call.hpp"

namespace lanewise::properties {

/// Draws a column that the call writes and any other, and moves them into one allocation: on top of each other, side
/// by side, or anywhere between. Returns whether they share a byte. The call needs a `reset` afterwards.
bool draw_overlap(trial& current, const prepared_call& prepared);

}  // namespace lanewise::properties
