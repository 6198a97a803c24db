#include <lanewise/sim.hpp>

#include <fmt/core.h>
#include <hip/hip_runtime.h>

#include "properties/framework/trial.hpp"
#include "properties/runner/machine.hpp"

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

void run(const conditions& under, const std::function<void()>& body) {
  const sim::scope checks({.target = under.target,
                           .schedule = sim::parse_schedule(under.schedule),
                           .seed = under.seed,
                           .resident = under.resident_blocks,
                           .strict = true});
  static_cast<void>(hipGetLastError());  // An earlier case's error is not this one's.
  std::string complaints;
  try {
    body();
  } catch (const failure& why) {
    complaints = why.what();
  }
  for (const sim::finding& found : checks.findings()) complaints += (complaints.empty() ? "" : "\n") + describe(found);
  if (!complaints.empty()) throw failure(complaints);
}

bool usable() { return true; }

}  // namespace lanewise::properties::machine
