#pragma once

#include "properties/runner/program_traits.hpp"

namespace lanewise::properties {

/// The whole of main().
int run_program(const program& self, int argc, const char* const* argv);

}  // namespace lanewise::properties
