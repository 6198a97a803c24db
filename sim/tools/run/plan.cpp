#include "plan.hpp"

#include <fmt/format.h>

#include <array>

namespace lanewise::tools {
namespace {

constexpr std::array schedules{sim::schedule::in_order, sim::schedule::reverse, sim::schedule::random,
                               sim::schedule::pct, sim::schedule::stall};
constexpr unsigned schedule_count = schedules.size();
constexpr unsigned unseeded_count = 2;  ///< The first two would only repeat themselves.

}  // namespace

unsigned round_count(const run_flags& flags) {
  if (flags.runs) return *flags.runs;
  if (!flags.replay.empty() || flags.schedule == sim::schedule::in_order || flags.schedule == sim::schedule::reverse)
    return 1;
  return schedule_count;
}

sim::schedule round_schedule(const run_flags& flags, unsigned round) {
  if (!flags.replay.empty()) return sim::resolve_replay({.replay = flags.replay}).schedule;
  if (flags.schedule) return *flags.schedule;
  return schedules.at(
      round < unseeded_count ? round : unseeded_count + (round - unseeded_count) % (schedule_count - unseeded_count));
}

std::string round_options(const run_flags& flags, unsigned round) {
  command options = flags.check_flags;
  if (flags.replay.empty()) {
    append(options, {"--schedule", std::string(name(round_schedule(flags, round))), "--seed",
                     std::to_string(flags.seed + round)});
    if (flags.resident) append(options, {"--resident", std::to_string(*flags.resident)});
  } else {
    append(options, {"--replay", flags.replay});
  }
  return shell_text(options);
}

std::string replay_command(const run_flags& flags, const std::string& token, const std::string& gdb) {
  command words{flags.invoked_as, "--replay", token};
  if (!gdb.empty()) append(words, {"--gdb", gdb});
  if (flags.runs_machine_code) words.emplace_back("--machine-code");
  if (flags.runs_machine_code && !flags.gpus.empty())
    append(words, {"--target", fmt::format("{}", fmt::join(flags.gpus, ","))});
  append(words, flags.check_flags);
  if (!flags.sanitizers.empty()) append(words, {"--sanitize", flags.sanitizers});
  append(words, flags.compiler_flags);
  append(words, flags.inputs);
  if (!flags.program_arguments.empty()) words.emplace_back("--");
  append(words, flags.program_arguments);
  return shell_text(words);
}

}  // namespace lanewise::tools
