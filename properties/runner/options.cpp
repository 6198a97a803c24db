#include "properties/runner/options.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <thread>

#include "properties/runner/machine.hpp"
#include "properties/runner/machine_code.hpp"

namespace lanewise::properties {
namespace {

/// CLI11 alone would take "-1" for a large unsigned number.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most) {
  return {[=](std::string_view text) {
            std::uint64_t number = 0;
            const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
            if (error == std::errc{} && end == text.end() && number >= least && number <= most) return std::string();
            return "'" + std::string(text) + "' is not a whole number from " + std::to_string(least) + " to " +
                   std::to_string(most);
          },
          ""};
}

void check_targets(const options& chosen) {
  if (chosen.replay && !chosen.machine_code && !chosen.targets.empty())
    throw CLI::ExcludesError("--target", "--replay");
  std::vector<std::string> names;
  for (const auto& each : detail::target_descriptions) names.emplace_back(each.name);
  const CLI::IsMember known(chosen.machine_code ? machine_code::gpu_names() : names);
  for (std::string name : chosen.targets)
    if (const std::string complaint = known(name); !complaint.empty())
      throw CLI::ValidationError("--target", complaint);
}

}  // namespace

std::variant<options, exit_code> parse_options(const program& self, int argc, const char* const* argv) {
  constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
  constexpr unsigned max_gpu_jobs = 4;  // Enough to hide the oracle's time; each holds a context and its memory.
  const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);

  options chosen;
  chosen.schedules.assign(usual_schedules.begin(), usual_schedules.end());
  chosen.cases = machine::simulated() ? 24 : 100;
  chosen.jobs = machine::simulated() ? cores : std::min(cores, max_gpu_jobs);
  std::vector<std::string> known_schedules = chosen.schedules;
  known_schedules.emplace_back(exhaustive_schedule);
  chosen.machine_code = self.machine_code == hip_build::this_program;
  std::vector<unsigned> shard;

  CLI::App app(std::string(self.purpose) + (machine::simulated() ? ", on the simulator." : ", on a GPU."),
               program_invocation_short_name);
  app.footer("Exits 0 when every property holds, 1 when one fails, and 2 when it cannot run as asked.");
  const auto add_list = [&](const char* name, auto& values, const char* help) {
    return app.add_option(name, values, help)->delimiter(',')->allow_extra_args(false);
  };
  auto* filter =
      app.add_option("FILTER", chosen.filter, "Run the properties whose name has a match for this regular expression");
  auto* list = app.add_flag("--list", chosen.list, "Print their names and run nothing");
  auto* wave = add_list("--wave", chosen.waves, "Wave widths (default: both)")->check(CLI::IsMember({"32", "64"}));
  auto* target = add_list("--target", chosen.targets, "Targets (default: all of those widths)");
  if (self.machine_code != hip_build::nowhere && machine::simulated()) {
    app.add_flag("--machine-code", chosen.machine_code,
                 "Run the HIP build on an interpreter of AMD machine code (default targets: those built)");
  }
  auto* schedule = add_list("--schedule", chosen.schedules, "Simulator schedules (default: all but exhaustive)")
                       ->check(CLI::IsMember(known_schedules));
  auto* executions =
      app.add_option("--executions", chosen.executions, "The most that an exhaustive search of one case runs")
          ->check(whole_number(1, unlimited))
          ->capture_default_str();
  auto* seed = app.add_option("--seed", chosen.seed, "Picks the cases")
                   ->check(whole_number(0, unlimited))
                   ->capture_default_str();
  auto* cases = app.add_option("--cases", chosen.cases, "Cases for each property")
                    ->check(whole_number(1, unlimited))
                    ->capture_default_str();
  auto* seconds = app.add_option("--seconds", chosen.seconds, "Share this much time among the properties")
                      ->check(CLI::Range(0.001, 1e9))
                      ->excludes(cases);
  app.add_option("--jobs", chosen.jobs, "Properties to run at once")
      ->check(whole_number(1, 1024))
      ->capture_default_str();
  auto* sharding = app.add_option("--shard", shard, "Run part I of N, counting from 1")
                       ->type_name("I/N")
                       ->delimiter('/')
                       ->allow_extra_args(false)
                       ->check(whole_number(1, 65536));
  auto* corpus = app.add_option("--corpus", chosen.corpus, "Save failing cases here, and run those saved first")
                     ->type_name("FOLDER")
                     ->capture_default_str();
  app.add_flag("--no-corpus", chosen.no_corpus, "Neither save nor run such cases")->excludes(corpus);
  app.add_flag("--no-shrink", chosen.no_shrink, "Report a failing case as it was found");
  app.add_flag("--fail-fast", chosen.fail_fast, "Stop at the first property that fails");
  auto* coverage = app.add_flag("--require-coverage", chosen.require_coverage,
                                "Fail unless the cases reach each rare path of the library's look-back");
  app.add_option("--replay", chosen.replay, "Run the one case that a failure printed")
      ->type_name("TOKEN")
      ->excludes(filter, list, wave, schedule, executions, seed, cases, seconds, sharding, corpus, coverage);
  app.add_option("--junit", chosen.junit, "Also write the results as JUnit XML")->type_name("FILE");

  try {
    app.parse(argc, argv);
    check_targets(chosen);
    if (std::isnan(chosen.seconds.value_or(0))) throw CLI::ValidationError("--seconds", "expected a number");
    if (chosen.corpus.empty()) throw CLI::ValidationError("--corpus", "expected the name of a folder");
    if (executions->count() > 0 && std::ranges::count(chosen.schedules, exhaustive_schedule) == 0) {
      throw CLI::ValidationError("--executions", "it needs --schedule exhaustive");
    }
    if (chosen.require_coverage && !machine::simulated()) {
      throw CLI::ValidationError("--require-coverage", "only the simulator measures it");
    }
    if (chosen.machine_code &&
        (chosen.require_coverage || std::ranges::count(chosen.schedules, exhaustive_schedule) > 0))
      throw CLI::ValidationError("--machine-code", "it takes neither --require-coverage nor --schedule exhaustive");
    const bool narrowed =
        chosen.machine_code || std::ranges::any_of(std::array{filter, wave, target, schedule, cases, seconds, sharding},
                                                   [](const CLI::Option* each) { return each->count() > 0; });
    if (self.covers_protocol && machine::simulated() && !narrowed) chosen.require_coverage = true;
    if (!shard.empty()) {
      if (shard.size() != 2 || shard[0] > shard[1])
        throw CLI::ValidationError("--shard", "expected I/N, with I from 1 to N");
      chosen.shard = shard[0];
      chosen.shards = shard[1];
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_code::held : exit_code::cannot_run;
  }
  return chosen;
}

}  // namespace lanewise::properties
