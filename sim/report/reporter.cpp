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
#include "debuginfo/symbols.hpp"
#include "report/text.hpp"

extern "C" [[gnu::noinline]] void lanewise_on_finding() { asm volatile(""); }

namespace lanewise::sim::detail {
namespace {

std::string cannot_write(const std::string& path) {
  return fmt::format("cannot write the JSON report {}: {}", path, std::strerror(errno));
}

/// These explain a HIP error, so they are reported for every kernel.
bool ends_launch(finding_kind kind) {
  using enum finding_kind;
  return kind == barrier_divergence || kind == collective_mismatch || kind == no_progress || kind == bad_launch ||
         kind == out_of_bounds || kind == use_after_free || kind == misaligned || kind == host_pointer ||
         kind == missing_wait;
}

}  // namespace

reporter::reporter(const options& chosen, bool print) : strict_(chosen.strict), print_(print) {
  if (!chosen.kernel.empty()) filter_.emplace(chosen.kernel);
  if (!chosen.suppress.empty()) suppressions_ = suppressions(chosen.suppress);
  plain_text::require_replaceable(chosen.json, plain_text::json_report, "--json");
  if (!chosen.json.empty()) json_path_ = std::filesystem::absolute(chosen.json);  // The program may change directory.
  if (!plain_text::is_stream(json_path_) && !write_json(unfinished_run()))
    throw std::invalid_argument(cannot_write(json_path_));
  if (const char* const path = std::getenv("LANEWISE_REPORT"); print && path) {
    plain_text::require_replaceable(path, plain_text::run_records, "LANEWISE_REPORT");
    records_path_ = path;
    send_record(json_run_record(lanewise::detail::describe(*chosen.target).name, replay_token(chosen)));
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
  for (finding_side& side : found.sides)
    if (side.frames.empty()) side.frames = user_frames(side.stack);
  const std::vector<unsigned> hiding_rules =
      suppressions_.matching_lines(found, found.kernel.empty() ? "" : written_kernel_);
  for (const unsigned line : hiding_rules)
    if (suppressions_.note_match(line)) send_record(json_suppression_record(line));
  if (!hiding_rules.empty()) return std::nullopt;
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
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    const finding& found = findings_[index];
    const std::uint64_t flushed = std::exchange(flushed_counts_[index], found.count);
    if (!records_path_.empty()) {
      if (flushed != found.count) send_record(json_finding_record(found));
    } else if (flushed == 0) {
      std::fputs((to_text(found) + replay_line(found.replay)).c_str(), stderr);
    }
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
  if (!write_json(ending_)) fmt::print(stderr, "lanewise: {}\n", cannot_write(json_path_));
}

std::vector<finding> reporter::findings_with(std::vector<finding> more) const {
  std::vector<finding> all = findings_;
  for (finding& found : more) {
    for (finding_side& side : found.sides) side.frames = user_frames(side.stack);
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

bool reporter::write_json(const run_ending& ending) const {
  return json_path_.empty() || (std::ofstream(json_path_) << json_report(findings_, ending) << std::flush).good();
}

}  // namespace lanewise::sim::detail
