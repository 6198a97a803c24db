#pragma once

#include <functional>
#include <optional>
#include <span>

#include "properties/runner/fuzz.hpp"
#include "properties/runner/report.hpp"

// Cases run in child processes: they can then run side by side, and a crash fails one property, with its token. The
// parent must stay clear of HIP, whose state does not survive a fork.
namespace lanewise::properties {

/// `machine::hardware()`, asked in a child.
std::optional<target> probe_hardware();

struct worker_plan {
  unsigned jobs = 1;
  bool stops_at_failure = false;
};

struct property_listener {
  /// Called in the order of the properties, and also for a worker that fails after its last case.
  std::function<void(report::entry)> finished;
  std::function<void(const std::string& line)> progress;
};

void fuzz_in_workers(std::span<const property> chosen, const fuzz_plan& plan, const worker_plan& pool,
                     const property_listener& listener);

}  // namespace lanewise::properties
