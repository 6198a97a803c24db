#pragma once

#include <lanewise/sim/gpu_model.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/support/process.hpp"

namespace lanewise::tools {

/// How far to take the inputs.
enum class stage : std::uint8_t { preprocess, syntax, assembly, object, device_link, archive, program };

/// A source to compile, or else a word for the linker. They share one list because their order matters.
struct input {
  enum class kind : std::uint8_t { hip, cuda, plain_cxx, c, linker };  ///< `cuda` is by name only: it may hold HIP.
  kind is;
  std::string word;
};

/// What a hipcc command line asks for.
struct request {
  stage goal = stage::program;
  std::optional<gpu_model> device;
  bool is_for_any_device = false;  ///< Then the program chooses its target as it runs.
  std::string standard;            ///< What the user asked for, if anything.
  std::string optimisation = "0";  ///< What follows -O.
  std::string sanitizers;
  std::filesystem::path output;
  std::vector<input> inputs;
  command preprocessor_flags;
  command common_flags;
  bool shares_simulator = false;  ///< A program links the simulator's shared library.
  bool verbose = false;
  bool prints_target = false;
};

/// Whether the file's name marks it as HIP source. As for hipcc, C++ counts.
bool is_hip_source(const std::filesystem::path& file);

/// Throws on a flag that the simulator cannot honour. Flags that it does not know are left to clang.
request parse_request(const command& arguments);

}  // namespace lanewise::tools
