#pragma once

#include <lanewise/sim/options.hpp>

#include <string>

#include "flags.hpp"

namespace lanewise::tools {

/// How many times each build of the program runs.
unsigned round_count(const run_flags& flags);

/// The schedule of one round.
sim::schedule round_schedule(const run_flags& flags, unsigned round);

/// LANEWISE_OPTIONS for one round.
std::string round_options(const run_flags& flags, unsigned round);

/// A shell command that repeats the run with this token, from the same folder, and under gdb if there is a command for
/// it.
std::string replay_command(const run_flags& flags, const std::string& token, const std::string& gdb = {});

}  // namespace lanewise::tools
