#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "properties/runner/attempt.hpp"

namespace lanewise::properties {

/// What to try on each property.
struct fuzz_plan {
  std::vector<target> targets;  ///< Taken in turn.
  std::vector<std::string> schedules;
  std::uint64_t seed = 0;
  std::uint64_t cases = 0;
  std::optional<std::chrono::duration<double>> time;  ///< Replaces `cases`. Each target still gets a case.
  std::vector<recipe> saved{};                        ///< Cases that once failed, to run first.
  bool shrinks = true;
  std::uint64_t executions = 1;  ///< The bound on each exhaustive search.
};

struct outcome {
  verdict result = verdict::passed;
  std::uint64_t cases = 0;
  std::string details;  ///< Whole lines: notes, the reason for a skip, or a shrunk failure and how to replay it.
  std::string token{};  ///< Of the failing case.
  protocol_coverage protocol{};
};

/// Runs the property's saved cases, and then generated ones, until one fails. It shrinks a generated one.
outcome fuzz(const property& checked, const fuzz_plan& plan, const recipe_observer& observe);

outcome replay(const property& checked, const recipe& wanted);

/// The failure of a case that killed its process.
outcome fatal_case(const std::string& reason, const std::string& token);

}  // namespace lanewise::properties
