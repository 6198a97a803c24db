#include "started_run.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <optional>

#include "findings.hpp"
#include "plan.hpp"
#include "tools/support/growing_file.hpp"

namespace lanewise::tools {
namespace {

/// A run that ends this soon after its first error gives the whole report, with its count, and needs no notice.
constexpr std::chrono::seconds notice_delay{3};

}  // namespace

started_run::started_run(const run_flags& flags, program& built, unsigned round, std::size_t slot,
                         const scratch_folder& scratch, repeated_input& input)
    : built_(&built), round_(round), slot_(slot), fails_fast_(flags.fails_fast), scratch_(&scratch), input_(&input) {
  write_file(file("report"), "");
  setenv("LANEWISE_REPORT", file("report").c_str(), 1);
  const std::string device = built.device ? fmt::format(" --target {}", detail::describe(*built.device).name) : "";
  const std::string page = flags.html.empty() ? "" : " " + shell_text({"--html", file("page")});
  setenv("LANEWISE_OPTIONS", (round_options(flags, round) + device + page).c_str(), 1);
  command words{built.file};
  append(words, flags.program_arguments);
  child_ = std::make_unique<process>(
      words, streams{.input = input.restart(slot), .output = file("output"), .errors = file("errors")});
}

std::filesystem::path started_run::file(std::string_view name) const {
  return *scratch_ / fmt::format("{}.{}", name, slot_);
}

ending started_run::follow(bool is_shown, console& out) {
  using clock = std::chrono::steady_clock;
  growing_file output(file("output"));
  growing_file errors(file("errors"));
  growing_file records(file("report"));
  std::size_t searched = 0;
  std::optional<early_error> error;
  clock::time_point notice_due = clock::time_point::max();
  while (true) {
    std::optional<ending> ended = child_->wait_for(input_->feed() ? std::chrono::milliseconds{1} : console::tick);
    report_ += records.read_more();
    if (!error) {
      error = find_first_error(report_, searched);
      if (error) notice_due = clock::now() + notice_delay;
    }
    if (error && fails_fast_) {
      child_.reset();
      report_.resize(error->end);
      ended = ending{.code = finding_status};
    }
    if (is_shown) {
      out.write_output(output.read_more());
      out.write_errors(errors.read_more());
    }
    if (ended) return *ended;
    if (clock::now() > notice_due) {
      out.note("still running, after " + error->headline);
      notice_due = clock::time_point::max();
    }
    out.show_progress();
  }
}

}  // namespace lanewise::tools
