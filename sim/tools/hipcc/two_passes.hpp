#pragma once

// The route of --device-pass: clang's device pass and host pass, lanewise-lower, and clang's code generator.

#include <filesystem>
#include <vector>

#include "request.hpp"
#include "toolchain.hpp"
#include "tools/support/files.hpp"

namespace lanewise::tools {

struct two_pass_job {
  std::filesystem::path source;
  std::filesystem::path output;
  target device;
  bool is_cuda;
  command headers;                  ///< Flags that include more headers ahead of the source.
  command host_preprocessor_flags;  ///< The user's, with those that name a dependency file.
};

/// The commands that take a source to the request's goal, in order. Throws if LLVM is not installed.
std::vector<command> two_pass_commands(const request& wanted, const toolchain& tools, const two_pass_job& job,
                                       const scratch_folder& scratch);

}  // namespace lanewise::tools
