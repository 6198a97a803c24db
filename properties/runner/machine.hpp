#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "properties/runner/coverage.hpp"
#include "properties/runner/recipe.hpp"

// What the cases run on. A program links either simulated_machine.cpp or gpu_machine.cpp.
namespace lanewise::properties::machine {

/// How closely to watch a case. None of it changes how the case runs.
struct settings {
  bool records_choices = false;
};

struct search_summary {
  std::uint64_t executions = 0;
  std::string unfinished;  ///< Why it is not complete, or empty.
};

struct observations {
  number_list choices;  ///< The schedule's, if they were recorded and the case failed.
  protocol_coverage protocol;
  std::optional<search_summary> search;
};

/// The GPU's target, or nothing on the simulator, which models them all. Throws if there is no GPU to run on.
std::optional<target> hardware();

/// The one target that a simulated program can run as, if lanewise-hipcc built its kernels for one.
std::optional<target> compiled_target();

bool simulated();

/// Runs one case, and throws `failure` if the machine itself saw a fault. A search calls `body` once for each
/// execution.
void run(const conditions& under, const settings& how, const std::function<void()>& body, observations& seen);

/// False once a fault has made every further call in this process fail.
bool usable();

}  // namespace lanewise::properties::machine
