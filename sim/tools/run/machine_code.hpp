#pragma once

// --machine-code: clang builds the program for AMD with HIP's own headers, and links it with the interpreter.

#include <lanewise/core/target.hpp>

#include <filesystem>
#include <string>

#include "tools/support/process.hpp"

namespace lanewise::tools {

/// Throws for a GPU that the interpreter does not know.
target target_of_machine_code(const std::string& gpu);

/// `gpus` are those that were named, and `words` the sources with their flags. Throws if a tool is missing.
command machine_code_command(const command& gpus, target device, const command& words,
                             const std::filesystem::path& output);

}  // namespace lanewise::tools
