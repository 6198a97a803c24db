#include <lanewise/properties/trial.hpp>
#include <lanewise/sim.hpp>
#include <lanewise/sim/explore.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime.h>

#include <future>

#include "properties/runner/machine.hpp"
#include "properties/runner/machine_code.hpp"
#include "runtime/device.hpp"
#include "schedules/token.hpp"

namespace lanewise::properties::machine {
namespace {

std::string describe(const sim::finding& found) {
  std::string text = fmt::format("{}: {}", name(found.kind), found.message);
  for (const sim::finding_side& side : found.sides) {
    text += "\n  " + side.action;
    if (side.thread) text += fmt::format(" in block {}, thread {}", side.thread->block, side.thread->thread);
    for (const sim::source_frame& frame : side.frames) text += fmt::format("\n    {}:{}", frame.file, frame.line);
  }
  if (!found.cause.empty()) text += "\n  " + found.cause;
  return text;
}

std::vector<std::string> faults_of(const std::function<void()>& body, const sim::scope& checks) {
  static_cast<void>(hipGetLastError());  // An earlier case's error is not this one's.
  std::vector<std::string> faults;
  try {
    // The AMD back end remembers a device's target in each thread, and cases differ in theirs.
    machine_code::is_running() ? std::async(std::launch::async, body).get() : body();
  } catch (const skipped&) {
    throw;
  } catch (const std::exception& why) {
    faults.emplace_back(why.what());
  }
  for (const sim::finding& found : checks.findings()) faults.push_back(describe(found));
  return faults;
}

std::string token_of(const conditions& under) {
  return sim::detail::format_token({.gpu = lanewise::detail::model_of(under.target),
                                    .schedule = sim::parse_schedule(under.schedule),
                                    .seed = under.seed,
                                    .choices = under.choices,
                                    .resident = under.resident_blocks});
}

number_list choices_in(const std::string& token) { return sim::detail::parse_token(token).choices.value(); }

}  // namespace

std::optional<target> hardware() { return std::nullopt; }

std::optional<target> compiled_target() {
  const sim::detail::device_lock gpu;
  return gpu->compiled_target();
}

bool simulated() { return true; }

void run(const conditions& under, const settings& how, const std::function<void()>& body, observations& seen) {
  std::string complaints;
  const auto holds = [&](const sim::scope& checks) {
    const std::vector<std::string> faults = faults_of(body, checks);
    const sim::protocol_counts counts = checks.protocol();
    seen.protocol.add(
        {counts.deepest_look_back, counts.empty_polls, counts.multi_window_look_backs, counts.split_grids});
    complaints = fmt::format("{}", fmt::join(faults, "\n"));
    return faults.empty();
  };

  if (under.searches()) {
    const sim::exploration found =
        sim::explore({.target = under.target, .resident = under.resident_blocks, .strict = true}, holds,
                     {.max_executions = under.seed});
    seen.search = {found.executions, found.reason};
    if (!found.failed) return;
    seen.choices = choices_in(found.replay);
  } else {
    const sim::scope checks({.strict = true, .replay = token_of(under), .record_choices = how.records_choices});
    if (holds(checks)) return;
    if (how.records_choices) seen.choices = choices_in(checks.choices_token());
  }
  throw failure(complaints);
}

bool usable() { return true; }

}  // namespace lanewise::properties::machine
