#pragma once

// Puts the faults of a block's barrier into words.

#include <lanewise/sim/finding.hpp>

#include <span>

#include "engine/wave.hpp"

namespace lanewise::sim::detail {

finding diagnose_divergence(std::span<const wave> waves, const lane& first, const lane& stray);
finding diagnose_early_exit(std::span<const wave> waves, const lane& waiter, unsigned arrived);

}  // namespace lanewise::sim::detail
