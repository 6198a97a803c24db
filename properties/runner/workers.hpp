#pragma once

#include <optional>
#include <span>

#include "properties/runner/fuzz.hpp"
#include "properties/runner/report.hpp"

// Cases run in child processes: they can then run side by side, and a crash fails one property, with its token. The
// parent must stay clear of HIP, whose state does not survive a fork.
namespace lanewise::properties {

/// `machine::hardware()`, asked in a child.
std::optional<target> probe_hardware();

void fuzz_in_workers(std::span<const property> chosen, const fuzz_plan& plan, unsigned jobs, report& results);

}  // namespace lanewise::properties
