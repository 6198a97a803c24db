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

}  // namespace lanewise::sim::detail
