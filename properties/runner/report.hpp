#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include "properties/runner/fuzz.hpp"

namespace lanewise::properties {

/// Prints results to standard output as they come, and keeps them for the summary.
class report {
 public:
  struct entry {
    std::string name;
    outcome found;
    std::chrono::duration<double> time;
  };

  void add(entry next);

  /// Shows `line` below the results so far, if standard output is a terminal.
  void show_progress(const std::string& line);

  /// Prints what the cases so far reached, unless that is nothing. If `required`, a gap is one more failure.
  void add_protocol_coverage(bool required);

  void print_summary();
  const std::vector<entry>& entries() const { return entries_; }
  std::size_t count(verdict wanted) const;

 private:
  std::vector<entry> entries_;
  std::string progress_;
};

}  // namespace lanewise::properties
