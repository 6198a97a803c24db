#pragma once

#include <optional>
#include <string>

#include "console.hpp"

namespace lanewise::tools {

/// What one run of the program printed.
struct transcript {
  std::string output;
  std::string errors;

  friend bool operator==(const transcript&, const transcript&) = default;
};

/// Compares what each run printed with what the first did, since only the first run's output is shown as it comes.
class transcript_comparison {
 public:
  /// Shows all that a failing run printed if it differs. Of the passing runs, notes the first that does.
  void add(const transcript& now, bool has_failed, const std::string& run, console& out);

 private:
  std::optional<transcript> first_;
  bool noted_difference_ = false;
};

}  // namespace lanewise::tools
