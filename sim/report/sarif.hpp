#pragma once

#include <lanewise/sim/finding.hpp>

#include <functional>
#include <span>
#include <string>

#include "report/json.hpp"

namespace lanewise::sim::detail {

/// The file that --sarif writes, in SARIF 2.1.0. `replay_command_of` is given each finding's token.
std::string sarif_report(std::span<const finding> findings, const run_ending& ending,
                         const std::function<std::string(const std::string&)>& replay_command_of);

}  // namespace lanewise::sim::detail
