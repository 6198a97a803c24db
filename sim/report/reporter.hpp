#pragma once

#include <lanewise/sim/finding.hpp>
#include <lanewise/sim/options.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "report/json.hpp"
#include "report/kernel_filter.hpp"
#include "report/suppressions.hpp"

/// Called on the faulting lane's stack for each new finding, so that a debugger can break there.
extern "C" void lanewise_on_finding();

namespace lanewise::sim::detail {

struct launch_info;

/// Collects a run's findings: gives them source lines, drops the suppressed, counts repeats, and writes them out.
class reporter {
 public:
  /// With `print`, findings go to standard error, or to lanewise-run through the file that LANEWISE_REPORT names.
  /// Throws std::invalid_argument for a bad --kernel or suppression file, or a report file that must not or cannot be
  /// written.
  reporter(const options& chosen, bool print);

  /// `written` is the kernel as the launch names it, in static storage, or empty.
  void note_launch(std::string_view kernel, std::string_view written = {});
  /// The launch that findings are about from now on, or null once it has ended.
  void note_running(const launch_info* launch) { running_ = launch; }
  /// Tells lanewise-run whether every other schedule would have given the same run.
  void note_determinism(bool holds) const;
  void add(finding found);

  /// Prints the new findings. Those of a launch wait for this, so that the report can say how many more there were.
  void flush();

  /// Has the report say that the run did not reach its end.
  void cut_short(std::string reason) { ending_ = {run_status::not_finished, std::move(reason)}; }

  /// Flushes, names the options that matched nothing, and writes the report files.
  void finish();

  const std::vector<finding>& findings() const { return findings_; }
  /// What `findings` would be after adding these, which it does not keep.
  std::vector<finding> findings_with(std::vector<finding> more) const;
  bool has_errors() const;

  /// Whether --kernel chose none of the kernels that ran. Under lanewise-run, which judges by all its runs, it is
  /// false.
  bool refuses_kernel_filter() const;

 private:
  /// Enough to know a repeat without looking at source lines: the kind, the severity, the kernel, the launch's
  /// site and every side's stack.
  using occurrence = std::tuple<finding_kind, severity, std::string, std::vector<std::uintptr_t>>;

  /// The index of the finding that counts `found`, or nothing if it is suppressed.
  std::optional<std::size_t> file(finding found);
  bool is_chosen_as_written() const;
  void send_record(const std::string& record) const;
  void print_new_findings() const;
  /// Returns what went wrong, if a file could not be written.
  std::optional<std::string> write_files(const run_ending& ending, bool is_last) const;

  bool strict_;
  bool print_;
  std::string replay_flags_;
  std::string json_path_;
  std::string sarif_path_;
  std::string records_path_;
  std::optional<kernel_filter> filter_;
  std::string_view written_kernel_;
  const launch_info* running_ = nullptr;
  suppressions suppressions_;
  run_ending ending_;
  std::vector<finding> findings_;
  std::vector<std::uint64_t> flushed_counts_;
  std::map<std::string, std::size_t> by_key_;
  std::map<occurrence, std::optional<std::size_t>> by_occurrence_;
};

}  // namespace lanewise::sim::detail
