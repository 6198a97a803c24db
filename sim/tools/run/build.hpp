#pragma once

#include <lanewise/sim/gpu_model.hpp>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "console.hpp"
#include "flags.hpp"
#include "tools/support/files.hpp"

namespace lanewise::tools {

class build_error : public std::runtime_error {
 public:
  build_error(const std::string& message, const std::string& log) : runtime_error(message), log_(log) {}

  /// What the compiler said.
  [[nodiscard]] const char* log() const { return log_.what(); }

 private:
  std::runtime_error log_;  // Unlike a string, it is copied without throwing.
};

struct program {
  std::filesystem::path file;
  std::optional<gpu_model> device;  ///< Unset for a program that came built, until it has run.
};

/// Builds the sources for each target, all at once, or finds the one built program that was named. Throws on failure,
/// after showing what the compiler said.
std::vector<program> prepare_programs(const run_flags& flags, const scratch_folder& scratch, console& out);

}  // namespace lanewise::tools
