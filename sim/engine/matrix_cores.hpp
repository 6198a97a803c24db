#pragma once

#include <span>

#include "engine/lane.hpp"

namespace lanewise::sim::detail {

/// Carries out the matrix operation that every lane of a wave waits in.
void multiply_matrices(std::span<lane> lanes);

}  // namespace lanewise::sim::detail
