#pragma once

#include <cstddef>
#include <vector>

#include "trace.hpp"

namespace race_test {

/// For each step, the earlier steps that it races with. It shares no code with the simulator: every step has a full
/// vector clock, nothing is forgotten, and synchronisation is found by searching the trace.
std::vector<std::vector<std::size_t>> reference_races(const trace& steps);

}  // namespace race_test
