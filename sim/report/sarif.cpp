#include "report/sarif.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cctype>
#include <filesystem>
#include <set>
#include <string_view>

#include "debuginfo/symbols.hpp"
#include "report/folding.hpp"
#include "report/text.hpp"

namespace lanewise::sim::detail {
namespace {

using json = nlohmann::ordered_json;
using std::filesystem::path;

/// In SARIF's plain text, `{0}` is a placeholder and `[words](target)` a link.
json message(std::string_view text) {
  const bool reads_as_link = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char each : text) {
    if (each == '{' || each == '}') escaped += each;
    if (reads_as_link && (each == '[' || each == ']' || each == '\\')) escaped += '\\';
    escaped += each;
  }
  return {{"text", escaped}};
}

std::string percent_encoded(const path& file) {
  std::string encoded;
  for (const char each : file.native()) {
    const auto byte = static_cast<unsigned char>(each);
    const bool is_plain =
        (byte < 0x80 && std::isalnum(byte) != 0) || std::string_view("-._~/").find(each) != std::string_view::npos;
    encoded += is_plain ? std::string(1, each) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

/// A pull request names its files from the top of the repository, and tests often run further down.
path source_root() {
  std::error_code absent;
  path current = std::filesystem::current_path(absent);
  for (path folder = current; folder.has_relative_path(); folder = folder.parent_path())
    if (exists(folder / ".git", absent)) return folder;
  return current;
}

json artifact(const path& file, const path& root) {
  const path relative = file.lexically_relative(root);
  if (relative.empty() || *relative.begin() == "..") return {{"uri", "file://" + percent_encoded(file)}};
  return {{"uri", percent_encoded(relative)}, {"uriBaseId", "SRCROOT"}};
}

/// Adds nothing for a side with no source line.
void add_location(json& locations, const finding_side& side, const path& root) {
  const std::span<const source_frame> frames = leading_frames(side);
  if (frames.empty() || frames.front().line == 0) return;
  const json place{{"artifactLocation", artifact(frames.front().file, root)},
                   {"region", {{"startLine", frames.front().line}}}};
  locations.push_back({{"id", locations.size()},
                       {"physicalLocation", place},
                       {"message", message(fmt::format("{}: {}", side.action, party(side)))}});
}

json result(const finding& found, const std::string& cure, const std::string& replay, const path& root) {
  json others = json::array();
  for (const finding_side& side : found.sides) add_location(others, side, root);
  if (found.memory && found.sides.back().action != found.memory->allocated.action)
    add_location(others, found.memory->allocated, root);
  json first = json::array();
  if (!others.empty()) {
    first.push_back(others.front());
    others.erase(0);
  }
  std::string text = subject(found);
  for (const std::string& line : {explanation(found), cure, "replay: " + replay})
    if (!line.empty()) text += '\n' + line;
  return {{"ruleId", name(found.kind)},
          {"level", name(found.severity)},
          {"message", message(text)},
          {"locations", first},
          {"relatedLocations", others},
          {"occurrenceCount", found.count},
          {"properties", {{"kernel", found.kernel}, {"replay_command", replay}}}};
}

json driver(const json& results) {
  std::set<std::string> kinds;
  for (const json& each : results) kinds.insert(each.at("ruleId").get<std::string>());
  json rules = json::array();
  for (const std::string& kind : kinds) {
    rules.push_back({{"id", kind},
                     {"shortDescription", message(kind)},
                     {"help", message(fmt::format("lanewise's docs/findings.md explains {} and its fix.", kind))}});
  }
  return {{"name", "lanewise"}, {"version", LANEWISE_VERSION}, {"rules", rules}};
}

json invocation(const run_ending& ending) {
  json made{{"executionSuccessful", ending.status == run_status::finished}};
  if (ending.status != run_status::finished)
    made["toolExecutionNotifications"].push_back({{"level", "error"}, {"message", message(ending.reason)}});
  return made;
}

}  // namespace

std::string sarif_report(std::span<const finding> findings, const run_ending& ending,
                         const std::function<std::string(const std::string&)>& replay_command_of) {
  const path root = source_root();
  json results = json::array();
  for (const folded_finding& shown : fold(findings)) {
    const finding& found = findings[shown.index];
    results.push_back(result(found, cure_note(shown, findings), replay_command_of(found.replay), root));
  }
  const json run{{"tool", {{"driver", driver(results)}}},
                 {"invocations", json::array({invocation(ending)})},
                 {"originalUriBaseIds", {{"SRCROOT", {{"uri", "file://" + percent_encoded(root / "")}}}}},
                 {"results", results}};
  const json log{
      {"version", "2.1.0"}, {"runs", json::array({run})}, {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}};
  return log.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace lanewise::sim::detail
