#pragma once

// The table that LANEWISE_COUNTS names, which gets a line for each launch.

#include <cstddef>

#include "events/events.hpp"
#include "machine_code/code/code_object.hpp"
#include "machine_code/state/counts.hpp"

namespace lanewise::sim::machine_code {

/// Ends the process if the file is named and cannot be used.
bool is_counting();

void write_counts(const kernel& code, const detail::launch_info& launch, std::size_t lds_bytes, const counts& counted);

}  // namespace lanewise::sim::machine_code
