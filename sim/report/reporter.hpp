#pragma once

#include <lanewise/sim/finding.hpp>
#include <lanewise/sim/options.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "report/suppressions.hpp"

/// Called on the faulting lane's stack for each new finding, so that a debugger can break there.
extern "C" void lanewise_on_finding();

namespace lanewise::sim::detail {

/// Collects a run's findings: gives them source lines, drops the suppressed, counts repeats, and writes them out.
class reporter {
 public:
  /// With `print`, findings go to standard error, or to lanewise-run through the file that LANEWISE_REPORT names.
  /// Throws std::invalid_argument for a bad suppression file or a JSON report that cannot be written.
  reporter(const options& chosen, bool print);

  void add(finding found);

  /// Prints the new findings. Those of a launch wait for this, so that the report can say how many more there were.
  void flush();

  /// Flushes, and writes the JSON report.
  void finish();

  const std::vector<finding>& findings() const { return findings_; }
  bool has_errors() const;

 private:
  /// Enough to know a repeat without looking at source lines: the kind, the kernel and every side's stack.
  using occurrence = std::tuple<finding_kind, std::string, std::vector<std::uintptr_t>>;

  /// The index of the finding that counts `found`, or nothing if it is suppressed.
  std::optional<std::size_t> file(finding found);
  void send_record(const std::string& record) const;
  bool write_json() const;

  bool strict_;
  bool print_;
  std::string json_path_;
  std::string records_path_;
  suppressions suppressions_;
  std::vector<finding> findings_;
  std::vector<std::uint64_t> flushed_counts_;
  std::map<std::string, std::size_t> by_key_;
  std::map<occurrence, std::optional<std::size_t>> by_occurrence_;
};

}  // namespace lanewise::sim::detail
