#pragma once

#include <cstdint>

namespace lanewise::properties {

/// Where the AMD build of a program's properties is, which --machine-code runs.
enum class hip_build : std::uint8_t { nowhere, other_program, this_program };

/// What sets lanewise-verify apart from a user's program.
struct program {
  const char* purpose;           ///< Opens the help.
  bool covers_protocol = false;  ///< Whether a full run on the simulator implies --require-coverage.
  hip_build machine_code = hip_build::nowhere;
};

}  // namespace lanewise::properties
