#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "findings.hpp"
#include "flags.hpp"
#include "report/json.hpp"

namespace lanewise::tools {

/// The files that --json, --sarif and --html name. From the start they say that the run has not finished, so that
/// whatever ends it, nobody takes them or an earlier run's for a pass.
class report_files {
 public:
  /// Throws if a file cannot be written, or holds something other than such a report.
  report_files(const run_flags& flags, const finding_log& findings);

  /// Saves the findings so far.
  void update() const;

  /// Takes the page of a run that has ended.
  void set_page(std::string page);

  /// `details`, such as a compiler's errors, are shown if no run has left a page.
  void finish(const sim::detail::run_ending& ending, int exit_code, std::string_view details = {}) const;

 private:
  const run_flags* flags_;
  const finding_log* findings_;
  std::string page_;
};

}  // namespace lanewise::tools
