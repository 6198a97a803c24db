#pragma once

#include <filesystem>
#include <string>

#include "tools/support/process.hpp"

namespace lanewise::tools {

/// The programs and files that build for the simulator.
struct toolchain {
  std::string clang;
  std::filesystem::path lowerer;
  command preprocessor_flags;
  command amd_headers;                     ///< The flags that find the library's AMD back end,
  command nvidia_headers;                  ///< and its NVIDIA back end.
  command libraries;                       ///< The simulator and what it uses.
  std::filesystem::path shared_simulator;  ///< Takes their place in a shared library.
  command blas;                            ///< Empty if lanewise was built without OpenBLAS.
  command link_flags;
};

/// Reads lib/lanewise/toolchain, beside the folder of this program. LANEWISE_CLANG overrides its clang. Throws if LLVM
/// is not installed.
toolchain find_toolchain();

}  // namespace lanewise::tools
