#pragma once

#include <lanewise/sim/finding.hpp>

#include <span>
#include <string>
#include <string_view>

namespace lanewise::sim::detail {

inline constexpr int json_report_version = 1;

/// The same in every run for findings of one kind at the same source lines.
std::string key_of(const finding& found);

/// The file that --json writes.
std::string json_report(std::span<const finding> findings);

/// The lines through which a program reports to lanewise-run.
std::string json_run_record(std::string_view target, std::string_view token);
std::string json_finding_record(const finding& found);

}  // namespace lanewise::sim::detail
