#pragma once

#include <string>

#include "tools/support/process.hpp"

namespace lanewise::tools {

/// The host compiler, and what it needs to build for the simulator.
struct toolchain {
  std::string compiler;
  bool is_clang = false;
  command preprocessor_flags;
  command hook_flags;
  command libraries;  ///< The simulator and what it uses.
  command link_flags;

  // For --device-pass.
  std::string clang;
  std::filesystem::path lowerer;
  command amd_headers;  ///< The flags that find the library's AMD back end.
};

/// Reads lib/lanewise/toolchain, beside the folder of this program. The compiler is LANEWISE_CXX, or else the one that
/// built the simulator, or else clang if `needs_clang`. Throws if there is none that will do.
toolchain find_toolchain(bool needs_clang);

}  // namespace lanewise::tools
