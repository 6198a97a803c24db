#pragma once

// A source's way to an object file: clang's device pass and host pass, lanewise-lower, and clang's code generator.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "request.hpp"
#include "toolchain.hpp"
#include "tools/support/files.hpp"

namespace lanewise::tools {

struct two_pass_job {
  std::filesystem::path source;
  std::filesystem::path output;
  std::optional<gpu_model> device;  ///< Unset if the program chooses as it runs.
  bool is_cuda;
  std::string standard;
  command headers;                  ///< Flags that include more headers ahead of the source, or mend it.
  command host_preprocessor_flags;  ///< The user's, with those that name a dependency file.
};

/// The user's `-I` flags that go ahead of the simulator's own. A folder of CUDA's or ROCm's headers, for which the
/// simulator's stand in, is not among them.
command leading_include_flags(const request& wanted, const toolchain& tools);

/// For host code, and for the link.
command sanitizer_flags(const request& wanted);

/// The commands that take a source to the request's goal, in order.
std::vector<command> two_pass_commands(const request& wanted, const toolchain& tools, const two_pass_job& job,
                                       const scratch_folder& scratch);

/// The same for C++ that has no device pass.
std::vector<command> host_pass_commands(const request& wanted, const toolchain& tools, const two_pass_job& job,
                                        const scratch_folder& scratch);

}  // namespace lanewise::tools
