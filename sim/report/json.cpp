#include "report/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <set>

#include "debuginfo/names.hpp"
#include "debuginfo/symbols.hpp"
#include "report/text.hpp"

namespace lanewise::sim::detail {
namespace {

using json = nlohmann::ordered_json;

json as_json(const std::vector<source_frame>& frames) {
  json list = json::array();
  for (const auto& [function, file, line, column] : frames)
    list.push_back({{"function", function}, {"file", file}, {"line", line}, {"column", column}});
  return list;
}

json as_json(const finding_side& side) {
  json thread = nullptr;
  json launch = nullptr;
  if (const auto& id = side.thread) {
    thread = {{"block", id->block}, {"thread", id->thread}, {"wave", id->wave}, {"lane", id->lane}};
    if (const auto& its = side.launch) {
      thread["blockIdx"] = coordinates_of(id->block, its->grid);
      thread["threadIdx"] = coordinates_of(id->thread, its->block);
      launch = {{"gridDim", its->grid}, {"blockDim", its->block}, {"frames", as_json(its->frames)}};
    }
  }
  return {{"action", side.action}, {"thread", thread}, {"frames", as_json(side.frames)}, {"launch", launch}};
}

json as_json(const std::optional<finding_memory>& memory) {
  if (!memory) return nullptr;
  return {{"kind", memory->kind},     {"size", memory->size},   {"type", memory->type},
          {"offset", memory->offset}, {"bytes", memory->bytes}, {"frames", as_json(memory->allocated.frames)}};
}

std::vector<source_frame> frames_in(const json& holder) {
  std::vector<source_frame> frames;
  for (const json& each : holder.at("frames"))
    frames.push_back({each.at("function"), each.at("file"), each.at("line"), each.at("column")});
  return frames;
}

/// A program that an earlier release built gives no launch.
finding_side side_from(const json& side) {
  finding_side made{.action = side.at("action"), .frames = frames_in(side)};
  if (const json& id = side.at("thread"); !id.is_null())
    made.thread = thread_id{id.at("block"), id.at("thread"), id.at("wave"), id.at("lane")};
  if (const json launch = side.value("launch", json()); !launch.is_null())
    made.launch =
        finding_launch{.grid = launch.at("gridDim"), .block = launch.at("blockDim"), .frames = frames_in(launch)};
  return made;
}

json as_json(const finding& found) {
  json sides = json::array();
  for (const finding_side& side : found.sides) sides.push_back(as_json(side));
  return {{"kind", name(found.kind)},
          {"severity", name(found.severity)},
          {"message", found.message},
          {"kernel", found.kernel},
          {"sides", sides},
          {"cause", found.cause},
          {"count", found.count},
          {"replay", found.replay},
          {"key", key_of(found)},
          {"text", to_text(found)},
          {"memory", as_json(found.memory)},
          {"gdb", gdb_command(found)}};
}

/// File names need not be UTF-8.
std::string dumped(const json& value, int indent = -1) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string key_of(const finding& found) {
  std::set<std::string> lines;
  for (const finding_side& side : found.sides) {
    if (side.frames.empty()) continue;
    // A fault inside a library is a new one for each of the user's calls.
    for (const source_frame& frame : {side.frames.front(), leading_frames(side).front()})
      lines.insert(fmt::format("{}:{}", frame.file, frame.line));
  }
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

finding finding_from_record(std::string_view record) {
  const json about = json::parse(record).at("finding");
  finding found{.kind = parse_finding_kind(about.at("kind").get<std::string>()).value(),
                .severity = about.at("severity") == "error" ? severity::error : severity::warning,
                .message = about.at("message"),
                .kernel = about.at("kernel"),
                .cause = about.at("cause"),
                .count = about.at("count"),
                .replay = about.at("replay")};
  for (const json& side : about.at("sides")) found.sides.push_back(side_from(side));
  if (const json memory = about.value("memory", json()); !memory.is_null()) {
    found.memory = finding_memory{.kind = memory.at("kind"),
                                  .size = memory.at("size"),
                                  .offset = memory.at("offset"),
                                  .bytes = memory.at("bytes"),
                                  .type = memory.at("type"),
                                  .allocated = {.action = "allocated", .frames = frames_in(memory)}};
  }
  return found;
}

std::string json_determinism_record(bool holds) { return dumped({{"deterministic", holds}}); }

std::string json_kernel_record(std::string_view launched) { return dumped({{"kernel", launched}}); }

std::string json_suppression_record(unsigned matched_line) { return dumped({{"suppression", matched_line}}); }

}  // namespace lanewise::sim::detail
