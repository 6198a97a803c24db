#pragma once

// Runs a small test under every start order, interleaving and stale read.

#include <lanewise/sim.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lanewise::sim {

struct search_options {
  std::uint64_t max_executions = 100'000;
  /// Whether to leave out interleavings that cannot end differently. Without, only tiny programs finish.
  bool reduce = true;
};

struct exploration {
  std::uint64_t executions = 0;
  /// Nothing failed, and no behaviour was left out.
  bool complete = false;
  /// The last execution had an error finding, or the test returned false.
  bool failed = false;
  /// Why the search is not complete, or empty.
  std::string reason{};
  /// Those of the failed execution, or else of the first that had warnings.
  std::vector<finding> findings{};
  /// The token of the failed execution, or empty.
  std::string replay{};
};

/// Calls `test` once for each execution, within a fresh scope of `chosen` and the schedule `exhaustive`, until one
/// fails. It must set up its own input and make the same calls each time. Throws std::invalid_argument for bad options.
exploration explore(const options& chosen, const std::function<bool(const scope&)>& test,
                    const search_options& search = {});

}  // namespace lanewise::sim
