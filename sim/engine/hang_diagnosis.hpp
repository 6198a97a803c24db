#pragma once

// Says where the waves of a launch are, when it does not end.

#include <lanewise/sim/finding.hpp>

#include <string>
#include <vector>

#include "engine/worker.hpp"

namespace lanewise::sim::detail {

finding diagnose_hang(const block_dispatcher& launch, const std::string& evidence);

/// One side for each wave of each resident block, and for each place where its lanes are.
std::vector<finding_side> locate_waves(const block_dispatcher& launch);

/// Whether a lane keeps polling pinned or managed memory.
bool polls_host_memory(const block_dispatcher& launch);

}  // namespace lanewise::sim::detail
