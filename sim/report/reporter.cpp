#include "report/reporter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "base/report_file.hpp"
#include "debuginfo/arrays.hpp"
#include "debuginfo/symbols.hpp"
#include "events/events.hpp"
#include "report/folding.hpp"
#include "report/library_findings.hpp"
#include "report/sarif.hpp"
#include "report/text.hpp"

extern "C" [[gnu::noinline]] void lanewise_on_finding() { asm volatile(""); }

namespace lanewise::sim::detail {
namespace {

/// Absolute, since the program may change directory.
std::string report_path(const std::string& path, const plain_text::report_kind& kind, std::string_view option) {
  plain_text::require_replaceable(path, kind, option);
  return path.empty() ? path : std::filesystem::absolute(path).string();
}

/// A pipe gets only the last version.
bool is_due(const std::string& path, bool is_last) {
  return !path.empty() && (is_last || !plain_text::is_stream(path));
}

bool write(const std::string& path, const std::string& text) {
  return (std::ofstream(path) << text << std::flush).good();
}

void add_source_lines(finding& found, const launch_info* running) {
  for (finding_side& side : found.sides) {
    if (side.frames.empty()) side.frames = user_frames(side.stack);
    if (side.thread && !side.launch && running)
      side.launch = finding_launch{running->grid, running->block, return_addresses(running->site)};
    if (side.launch) side.launch->frames = user_frames(side.launch->stack);
  }
  if (found.memory) found.memory->allocated.frames = user_frames(found.memory->allocated.stack);
}

}  // namespace

reporter::reporter(const options& chosen, bool print)
    : strict_(chosen.strict),
      print_(print),
      replay_flags_(flags_beside_token(chosen)),
      json_path_(report_path(chosen.json, plain_text::json_report, "--json")),
      sarif_path_(report_path(chosen.sarif, plain_text::sarif_report, "--sarif")) {
  if (!chosen.kernel.empty()) filter_.emplace(chosen.kernel);
  if (!chosen.suppress.empty()) suppressions_ = suppressions(chosen.suppress);
  if (is_due(json_path_, false) && json_path_ == sarif_path_)
    throw std::invalid_argument("--sarif and --json name the same file");
  if (const auto trouble = write_files(unfinished_run(), false)) throw std::invalid_argument(*trouble);
  if (const char* const path = std::getenv("LANEWISE_REPORT"); print && path) {
    plain_text::require_replaceable(path, plain_text::run_records, "LANEWISE_REPORT");
    records_path_ = path;
    send_record(json_run_record(lanewise::detail::describe(gpu_of(chosen)).name, replay_token(chosen)));
  }
}

bool reporter::is_chosen_as_written() const {
  return !written_kernel_.empty() && filter_->selects(std::string(written_kernel_));
}

void reporter::note_launch(std::string_view kernel, std::string_view written) {
  written_kernel_ = written;
  if (!filter_) return;
  const std::string_view name = is_chosen_as_written() ? written : kernel;
  if (filter_->note_launch(name)) send_record(json_kernel_record(name));
}

void reporter::note_determinism(bool holds) const { send_record(json_determinism_record(holds)); }

void reporter::add(finding found) {
  // A fault that ends a launch explains a HIP error, so it is reported for every kernel.
  if (filter_ && !found.kernel.empty() && !ends_launch(found.kind) && !filter_->selects(found.kernel) &&
      !is_chosen_as_written())
    return;
  std::vector<std::uintptr_t> stacks;
  for (const finding_side& side : found.sides) {
    stacks.insert(stacks.end(), side.stack.begin(), side.stack.end());
    stacks.push_back(0);
  }
  const std::uint64_t count = std::exchange(found.count, 0);
  const bool in_launch = !found.kernel.empty();
  const bool has_stack = stacks.size() > found.sides.size();
  if (running_) stacks.push_back(static_cast<std::uintptr_t>(chain_of(running_->site)));
  const auto [seen, is_first] =
      by_occurrence_.try_emplace({found.kind, found.severity, found.kernel, std::move(stacks)});
  if (is_first || !has_stack) seen->second = file(std::move(found));
  if (!seen->second) return;

  finding& counted = findings_[*seen->second];
  const bool is_new = counted.count == 0;
  counted.count += count;
  if (!is_new) return;
  if (!in_launch) {
    flush();
  } else if (!records_path_.empty()) {
    send_record(json_finding_record(counted));  // At once, in case the launch crashes.
  }
  lanewise_on_finding();
}

std::optional<std::size_t> reporter::file(finding found) {
  add_source_lines(found, running_);
  const std::vector<unsigned> hiding_rules =
      suppressions_.matching_lines(found, found.kernel.empty() ? "" : written_kernel_);
  for (const unsigned line : hiding_rules)
    if (suppressions_.note_match(line)) send_record(json_suppression_record(line));
  if (!hiding_rules.empty() || is_harmless_in_library(found)) return std::nullopt;
  name_array_elements(found, running_ ? running_->arguments : std::span<const std::byte>{});
  if (strict_) found.severity = severity::error;
  const auto [entry, added] = by_key_.try_emplace(key_of(found), findings_.size());
  if (added) {
    findings_.push_back(std::move(found));
    flushed_counts_.push_back(0);
  } else if (finding& known = findings_[entry->second]; found.severity > known.severity) {
    // The error says more than the warning that came first at these lines.
    known = std::move(found);
    flushed_counts_[entry->second] = 0;
  }
  return entry->second;
}

void reporter::flush() {
  if (!print_) return;
  if (records_path_.empty() && std::ranges::count(flushed_counts_, 0U) != 0) print_new_findings();
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    const finding& found = findings_[index];
    if (std::exchange(flushed_counts_[index], found.count) != found.count && !records_path_.empty())
      send_record(json_finding_record(found));
  }
}

void reporter::print_new_findings() const {
  for (const folded_finding& shown : fold(findings_)) {
    if (flushed_counts_[shown.index] != 0) continue;
    const finding& found = findings_[shown.index];
    const std::string gdb = gdb_command(found);
    const std::string closing = closing_lines(cure_note(shown, findings_), replay_command(found.replay, replay_flags_),
                                              gdb.empty() ? "" : replay_command(found.replay, replay_flags_, gdb));
    std::fputs((to_text(found) + closing).c_str(), stderr);
  }
}

void reporter::finish() {
  flush();
  if (ending_.status == run_status::finished) {
    // Many scopes may share one file of rules, so only a whole process can tell that a rule is idle.
    if (print_ && records_path_.empty())
      for (const std::string& rule : suppressions_.unmatched()) fmt::print(stderr, "lanewise: note: {}\n", rule);
    if (refuses_kernel_filter()) {
      cut_short(filter_->complaint());
      fmt::print(stderr, "lanewise: {}\n", ending_.reason);
    }
  }
  if (const auto trouble = write_files(ending_, true)) fmt::print(stderr, "lanewise: {}\n", *trouble);
}

std::vector<finding> reporter::findings_with(std::vector<finding> more) const {
  std::vector<finding> all = findings_;
  for (finding& found : more) {
    add_source_lines(found, nullptr);
    if (suppressions_.matching_lines(found, written_kernel_).empty()) all.push_back(std::move(found));
  }
  return all;
}

bool reporter::has_errors() const {
  return std::ranges::any_of(findings_, [](const finding& found) { return found.severity == severity::error; });
}

bool reporter::refuses_kernel_filter() const {
  return records_path_.empty() && filter_ && filter_->has_seen_launch() && !filter_->has_selected_launch();
}

void reporter::send_record(const std::string& record) const {
  if (!records_path_.empty()) std::ofstream(records_path_, std::ios::app) << record;
}

std::optional<std::string> reporter::write_files(const run_ending& ending, bool is_last) const {
  const auto replay = [this](const std::string& token) { return replay_command(token, replay_flags_); };
  if (is_due(json_path_, is_last) && !write(json_path_, json_report(findings_, ending)))
    return fmt::format("cannot write the JSON report {}: {}", json_path_, std::strerror(errno));
  if (is_due(sarif_path_, is_last) && !write(sarif_path_, sarif_report(findings_, ending, replay)))
    return fmt::format("cannot write the SARIF report {}: {}", sarif_path_, std::strerror(errno));
  return std::nullopt;
}

}  // namespace lanewise::sim::detail
