#pragma once

#include <lanewise/sim/gpu_model.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flags.hpp"
#include "report/json.hpp"
#include "report/kernel_filter.hpp"
#include "report/suppressions.hpp"

namespace lanewise::tools {

inline constexpr int finding_status = 66;

/// What a simulated program says about itself as it starts.
struct run_identity {
  gpu_model device;
  std::string token;
  bool is_deterministic = false;  ///< No other schedule could have changed anything. It says this as it ends.
};

/// A run's first error, which it records as soon as it finds it.
struct early_error {
  std::string headline;
  std::size_t end;  ///< Of its record in the report.
};

/// Looks through the whole lines of a report from `searched` on, and moves that past them.
std::optional<early_error> find_first_error(std::string_view report, std::size_t& searched);

/// The findings of all runs, each once.
class finding_log {
 public:
  explicit finding_log(const run_flags& flags);
  finding_log(const finding_log&) = delete;
  finding_log(finding_log&&) = delete;
  finding_log& operator=(const finding_log&) = delete;
  finding_log& operator=(finding_log&&) = delete;
  ~finding_log();

  /// Reads --kernel and --suppress, to follow what they match over all runs. Throws if either is bad.
  void load_filters();

  /// Takes in the file that one run wrote to LANEWISE_REPORT. Returns nothing if the simulator never started.
  std::optional<run_identity> add_run(std::string_view report);

  /// The reports of all findings, errors first, each with its commands. Only the first call gives them.
  std::string take_reports();

  /// Of the findings that have a report of their own.
  [[nodiscard]] std::size_t count(sim::severity level) const;
  [[nodiscard]] std::string sarif(const sim::detail::run_ending& ending) const;
  [[nodiscard]] std::string json(const sim::detail::run_ending& ending, std::optional<int> exit_code) const;

  /// What is wrong with --kernel, if it chose no kernel of any run.
  [[nodiscard]] std::optional<std::string> kernel_complaint() const;
  [[nodiscard]] std::vector<std::string> unmatched_suppressions() const { return suppressions_.unmatched(); }

 private:
  struct entries;  // Keeps the JSON library out of this header.

  const run_flags* flags_;
  std::unique_ptr<entries> entries_;
  std::optional<sim::detail::kernel_filter> kernels_;
  sim::detail::suppressions suppressions_;
  bool has_reported_ = false;
};

}  // namespace lanewise::tools
