#pragma once

// What lanewise-hipcc does to a compiler's output, so that the checks see what flags alone cannot show them.

#include <filesystem>
#include <string>
#include <string_view>

namespace lanewise::sim {

/// Puts unused bytes beside each variable of an object file that was compiled with -fdata-sections, so that an overrun
/// does not land in a neighbour. Throws std::runtime_error.
void add_red_zones(const std::filesystem::path& object);

/// Adds a check before each struct copy in unoptimised LLVM IR. clang's -fsanitize=alignment passes over assignments,
/// such as `out[i] = in[i]` on int4.
std::string add_alignment_checks(std::string_view ir);

}  // namespace lanewise::sim
