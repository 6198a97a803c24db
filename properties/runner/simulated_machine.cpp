#include <lanewise/properties/trial.hpp>
#include <lanewise/sim.hpp>

#include <fmt/format.h>
#include <hip/hip_runtime.h>

#include "properties/runner/machine.hpp"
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

}  // namespace

std::optional<target> hardware() { return std::nullopt; }

bool simulated() { return true; }

void run(const conditions& under, const settings& how, const std::function<void()>& body, observations& seen) {
  const sim::scope checks({.strict = true,
                           .replay = sim::detail::format_token({.target = under.target,
                                                                .schedule = sim::parse_schedule(under.schedule),
                                                                .seed = under.seed,
                                                                .choices = under.choices,
                                                                .resident = under.resident_blocks}),
                           .record_choices = how.records_choices});
  static_cast<void>(hipGetLastError());  // An earlier case's error is not this one's.
  std::vector<std::string> complaints;
  try {
    body();
  } catch (const skipped&) {
    throw;
  } catch (const std::exception& why) {
    complaints.emplace_back(why.what());
  }
  const sim::protocol_counts counts = checks.protocol();
  seen.protocol = {counts.deepest_look_back, counts.empty_polls, counts.multi_window_look_backs, counts.split_grids};
  if (how.records_choices) seen.choices = *sim::detail::parse_token(checks.choices_token()).choices;
  for (const sim::finding& found : checks.findings()) complaints.push_back(describe(found));
  if (!complaints.empty()) throw failure(fmt::format("{}", fmt::join(complaints, "\n")));
}

bool usable() { return true; }

}  // namespace lanewise::properties::machine
