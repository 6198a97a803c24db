#pragma once

// --machine-code. The properties' HIP build is a second program, in a folder that has one of code objects for each GPU.

#include <string>
#include <vector>

#include "properties/runner/recipe.hpp"

namespace lanewise::properties::machine_code {

/// Those that the interpreter knows.
std::vector<std::string> gpu_names();

/// Replaces this process with that program. Throws if it is not built.
[[noreturn]] void hand_over(const char* const* argv);

/// In that program: points the interpreter at the code for these GPUs, or with none, for one of each target that is
/// built. Returns the GPUs' names. Throws if one is not built, or if two run as the same target.
std::vector<std::string> choose_gpus(const std::vector<std::string>& wanted);

/// Whether `choose_gpus` has been called.
bool is_running();

/// The name of the target that a GPU runs as.
std::string target_name(const std::string& gpu);

/// What a command needs besides the token to replay a case of this target. Empty unless GPUs were chosen.
std::string replay_flags(target runs_as);

}  // namespace lanewise::properties::machine_code
