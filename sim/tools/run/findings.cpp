#include "findings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>
#include <vector>

#include "plan.hpp"
#include "report/folding.hpp"
#include "report/sarif.hpp"
#include "report/text.hpp"

namespace lanewise::tools {

struct finding_log::entries {
  std::vector<nlohmann::ordered_json> findings;
  std::vector<sim::finding> values;  ///< The same, parsed.
  std::map<std::string, std::size_t> place_of_key;
};

finding_log::finding_log(const run_flags& flags) : flags_(&flags), entries_(std::make_unique<entries>()) {}

finding_log::~finding_log() = default;

void finding_log::load_filters() {
  const sim::options checks = sim::parse_options(shell_text(flags_->check_flags));
  if (!checks.kernel.empty()) kernels_.emplace(checks.kernel);
  if (!checks.suppress.empty()) suppressions_ = sim::detail::suppressions(checks.suppress);
}

std::optional<run_identity> finding_log::add_run(std::string_view report) {
  std::optional<run_identity> run;
  auto& [findings, values, place_of_key] = *entries_;
  const std::size_t from_earlier_runs = findings.size();
  // A program that starts others shares its report with them.
  std::size_t undecided_processes = 0;
  // A crash can cut the last line short.
  std::istringstream lines(std::string(report.substr(0, report.rfind('\n') + 1)));
  for (std::string line; std::getline(lines, line);) {
    nlohmann::ordered_json record = nlohmann::ordered_json::parse(line);
    if (record.contains("run")) {
      const nlohmann::ordered_json& about = record.at("run");
      run = {sim::parse_gpu(about.at("target").get<std::string>()), about.at("token").get<std::string>()};
      ++undecided_processes;
    }
    if (record.contains("deterministic"))
      record.at("deterministic").get<bool>() ? --undecided_processes : ++undecided_processes;
    if (record.contains("kernel") && kernels_) kernels_->note_launch(record.at("kernel").get<std::string>());
    if (record.contains("suppression")) suppressions_.note_match(record.at("suppression").get<unsigned>());
    if (!record.contains("finding")) continue;
    nlohmann::ordered_json& finding = record.at("finding");
    finding["replay_command"] = replay_command(*flags_, finding.at("replay").get<std::string>());
    // A warning may come back as an error on another target.
    const std::string key = finding.at("key").get<std::string>() + finding.at("severity").get<std::string>();
    // Within a run, an error takes the place of a warning at the same lines.
    if (const auto warning = place_of_key.find(finding.at("key").get<std::string>() + "warning");
        warning != place_of_key.end() && warning->second >= from_earlier_runs) {
      place_of_key.try_emplace(key, warning->second);
    }
    const auto [known, is_new] = place_of_key.try_emplace(key, findings.size());
    findings.resize(findings.size() + (is_new ? 1 : 0));
    values.resize(findings.size());
    if (known->second < from_earlier_runs) continue;
    findings[known->second] = std::move(finding);
    values[known->second] = sim::detail::finding_from_record(line);
  }
  if (run) run->is_deterministic = undecided_processes == 0;
  return run;
}

std::optional<early_error> find_first_error(std::string_view report, std::size_t& searched) {
  for (std::size_t end = report.find('\n', searched); end != std::string_view::npos;
       end = report.find('\n', searched)) {
    const auto record = nlohmann::ordered_json::parse(report.substr(searched, end - searched));
    searched = end + 1;
    if (!record.contains("finding") || record.at("finding").at("severity").get<std::string>() != "error") continue;
    const auto text = record.at("finding").at("text").get<std::string>();
    return early_error{text.substr(0, text.find('\n')), searched};
  }
  return std::nullopt;
}

std::string finding_log::take_reports() {
  if (std::exchange(has_reported_, true)) return {};
  std::string text;
  for (const sim::detail::folded_finding& shown : sim::detail::fold(entries_->values)) {
    const nlohmann::ordered_json& finding = entries_->findings[shown.index];
    const std::string& token = entries_->values[shown.index].replay;
    const std::string gdb = finding.value("gdb", "");
    text += finding.at("text").get<std::string>();
    text += sim::detail::closing_lines(cure_note(shown, entries_->values), replay_command(*flags_, token),
                                       gdb.empty() ? "" : replay_command(*flags_, token, gdb));
  }
  return text;
}

std::size_t finding_log::count(sim::severity level) const {
  return static_cast<std::size_t>(
      std::ranges::count(sim::detail::fold(entries_->values), level,
                         [&](const auto& shown) { return entries_->values[shown.index].severity; }));
}

std::string finding_log::sarif(const sim::detail::run_ending& ending) const {
  return sarif_report(entries_->values, ending,
                      [this](const std::string& token) { return replay_command(*flags_, token); });
}

std::optional<std::string> finding_log::kernel_complaint() const {
  return kernels_ && !kernels_->has_selected_launch() ? std::optional(kernels_->complaint()) : std::nullopt;
}

std::string finding_log::json(const sim::detail::run_ending& ending, std::optional<int> exit_code) const {
  nlohmann::ordered_json report{{"version", sim::detail::json_report_version},
                                {"findings", entries_->findings},
                                {"status", name(ending.status)},
                                {"reason", ending.reason}};
  if (exit_code) report["exit_code"] = *exit_code;
  return report.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace lanewise::tools
