#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace lanewise::sim::detail {

inline constexpr int json_report_version = 1;

/// The same in every run for findings of one kind at the same source lines.
std::string key_of(const finding& found);

enum class run_status : std::uint8_t { finished, not_finished, not_built };
std::string_view name(run_status status);

/// A report without findings means nothing unless its run finished.
struct run_ending {
  run_status status = run_status::finished;
  std::string reason{};  ///< Why it did not.
};

/// What a report says until its run has ended, and so for good if the process is killed.
run_ending unfinished_run();

/// The file that --json writes.
std::string json_report(std::span<const finding> findings, const run_ending& ending);

/// The lines through which a program reports to lanewise-run.
std::string json_run_record(std::string_view target, std::string_view token);
std::string json_finding_record(const finding& found);
std::string json_kernel_record(std::string_view launched);
std::string json_determinism_record(bool holds);
std::string json_suppression_record(unsigned matched_line);

/// Reads a line from `json_finding_record`. Addresses do not travel.
finding finding_from_record(std::string_view record);

}  // namespace lanewise::sim::detail
