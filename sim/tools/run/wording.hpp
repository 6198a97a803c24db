#pragma once

#include <string>

#include "build.hpp"
#include "flags.hpp"
#include "tools/support/process.hpp"

namespace lanewise::tools {

/// Such as "exited with code 1".
std::string how_it_ended(const ending& ended);

/// Such as "wave 64 (gfx90a), schedule random".
std::string describe_run(const run_flags& flags, const program& built, unsigned round);

}  // namespace lanewise::tools
