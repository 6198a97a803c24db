#include "report/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <set>

#include "report/text.hpp"

namespace lanewise::sim::detail {
namespace {

using json = nlohmann::ordered_json;

json as_json(const finding_side& side) {
  json thread = nullptr;
  if (const auto& id = side.thread)
    thread = {{"block", id->block}, {"thread", id->thread}, {"wave", id->wave}, {"lane", id->lane}};
  json frames = json::array();
  for (const auto& [function, file, line, column] : side.frames)
    frames.push_back({{"function", function}, {"file", file}, {"line", line}, {"column", column}});
  return {{"action", side.action}, {"thread", thread}, {"frames", frames}};
}

json as_json(const finding& found) {
  json sides = json::array();
  for (const finding_side& side : found.sides) sides.push_back(as_json(side));
  return {{"kind", name(found.kind)}, {"severity", name(found.severity)},
          {"message", found.message}, {"kernel", found.kernel},
          {"sides", sides},           {"cause", found.cause},
          {"count", found.count},     {"replay", found.replay},
          {"key", key_of(found)},     {"text", to_text(found)}};
}

/// File names need not be UTF-8.
std::string dumped(const json& value, int indent = -1) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string key_of(const finding& found) {
  std::set<std::string> lines;
  for (const finding_side& side : found.sides)
    if (!side.frames.empty()) lines.insert(fmt::format("{}:{}", side.frames.front().file, side.frames.front().line));
  // Many allocations go through one helper, so leaks are told apart by its callers too.
  if (found.kind == finding_kind::memory_leak && !found.sides.empty())
    for (const source_frame& frame : found.sides.front().frames)
      lines.insert(fmt::format("{}:{}", frame.file, frame.line));
  if (lines.empty()) lines = {found.kernel, found.message};
  return fmt::format("{} {}", name(found.kind), fmt::join(lines, " "));
}

std::string_view name(run_status status) {
  constexpr auto names = std::to_array<std::string_view>({"finished", "not-finished", "not-built"});
  return names.at(static_cast<std::size_t>(status));
}

run_ending unfinished_run() { return {run_status::not_finished, "the run is still going, or was killed"}; }

std::string json_report(std::span<const finding> findings, const run_ending& ending) {
  json list = json::array();
  for (const finding& found : findings) list.push_back(as_json(found));
  return dumped({{"version", json_report_version},
                 {"findings", list},
                 {"status", name(ending.status)},
                 {"reason", ending.reason}},
                2);
}

std::string json_run_record(std::string_view target, std::string_view token) {
  return dumped({{"run", {{"target", target}, {"token", token}}}});
}

std::string json_finding_record(const finding& found) { return dumped({{"finding", as_json(found)}}); }

std::string json_determinism_record(bool holds) { return dumped({{"deterministic", holds}}); }

std::string json_kernel_record(std::string_view launched) { return dumped({{"kernel", launched}}); }

std::string json_suppression_record(unsigned matched_line) { return dumped({{"suppression", matched_line}}); }

}  // namespace lanewise::sim::detail
