#pragma once

#include <optional>
#include <string>

#include "properties/runner/report.hpp"

namespace lanewise::properties {

/// The file that --junit names, if it is given. Until the run ends it holds an error, so that whatever ends the run,
/// nobody takes it or an earlier run's for a pass.
class junit_file {
 public:
  /// Throws if the file cannot be written, or holds something other than such a report.
  explicit junit_file(std::optional<std::string> path);

  void write_draft(const report& results) const;
  void write_unfinished(const report& results, const std::string& reason) const;
  void write(const report& results) const;

 private:
  std::optional<std::string> path_;
};

}  // namespace lanewise::properties
