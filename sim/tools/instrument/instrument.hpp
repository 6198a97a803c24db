#pragma once

#include <filesystem>

namespace lanewise::sim {

/// Puts unused bytes beside each variable of an object file that was compiled with -fdata-sections, so that an overrun
/// does not land in a neighbour. Throws std::runtime_error.
void add_red_zones(const std::filesystem::path& object);

}  // namespace lanewise::sim
