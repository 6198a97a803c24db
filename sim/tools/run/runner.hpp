#pragma once

#include "flags.hpp"

namespace lanewise::tools {

/// Builds the program and runs it under each target and schedule, until a run fails. Returns lanewise-run's exit code.
int run_program(const run_flags& flags);

}  // namespace lanewise::tools
