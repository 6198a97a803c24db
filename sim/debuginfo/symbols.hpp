#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace lanewise::sim::detail {

/// The source lines of the call that returns to `return_address`: one for each inlined function, innermost first.
/// Empty without debug information.
const std::vector<source_frame>& resolve(std::uintptr_t return_address);

/// The frames of a stack that a report shows: the user's, or a library's if the user has none. Without debug
/// information there is one, whose `file` is an offset into a module and whose `line` is 0.
std::vector<source_frame> user_frames(std::span<const std::uintptr_t> stack);

/// Whether it lies outside the simulator, lanewise, the vendors' libraries and the system's headers.
bool is_users(const source_frame& frame);

/// The frames with which a report leads: the side's from the user's innermost on, or in a library's kernel those of
/// the user's call that launched it. They are the side's own if the user has neither.
std::span<const source_frame> leading_frames(const finding_side& side);

}  // namespace lanewise::sim::detail
