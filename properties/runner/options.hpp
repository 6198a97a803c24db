#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "properties/runner/program_traits.hpp"

namespace lanewise::properties {

enum class exit_code : std::uint8_t { held = 0, failed = 1, cannot_run = 2 };

struct options {
  std::string filter;
  bool list = false;
  std::vector<unsigned> waves{32, 64};
  bool machine_code = false;
  std::vector<std::string> targets;
  std::vector<std::string> schedules;
  std::uint64_t executions = 1000;
  std::uint64_t seed = 0;
  std::uint64_t cases = 0;
  std::optional<double> seconds;
  unsigned jobs = 1;
  unsigned shard = 1;
  unsigned shards = 1;
  std::optional<std::string> replay;
  std::optional<std::string> junit;
  std::string corpus = "lanewise-corpus";
  bool no_corpus = false;
  bool no_shrink = false;
  bool fail_fast = false;
  bool require_coverage = false;
};

/// The options, or the code to exit with once help or an error has been printed.
std::variant<options, exit_code> parse_options(const program& self, int argc, const char* const* argv);

}  // namespace lanewise::properties
