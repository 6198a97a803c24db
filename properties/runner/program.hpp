#pragma once

namespace lanewise::properties {

/// What sets lanewise-verify apart from a user's program.
struct program {
  const char* purpose;           ///< Opens the help.
  bool covers_protocol = false;  ///< Whether a full run on the simulator implies --require-coverage.
};

/// The whole of main().
int run_program(const program& self, int argc, const char* const* argv);

}  // namespace lanewise::properties
