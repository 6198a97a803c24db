#pragma once

#include "flags.hpp"

namespace lanewise::tools {

/// Builds the program without optimisation, and replays its run in gdb. Returns gdb's exit code.
int debug_program(const run_flags& flags);

}  // namespace lanewise::tools
