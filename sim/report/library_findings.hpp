#pragma once

#include <lanewise/sim/finding.hpp>

namespace lanewise::sim::detail {

/// Whether library_suppressions.txt explains the finding: a rule matches a library's frame of each of its threads.
bool is_harmless_in_library(const finding& found);

}  // namespace lanewise::sim::detail
