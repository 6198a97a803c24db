#include "report/timeline/page_data.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "debuginfo/symbols.hpp"
#include "report/folding.hpp"
#include "report/source_lines.hpp"
#include "report/text.hpp"

namespace lanewise::sim::detail::tracing {
namespace {

using json = nlohmann::ordered_json;

constexpr int page_data_version = 1;
constexpr unsigned context_lines = 3;
constexpr std::size_t most_callers = 3;

constexpr auto mark_names = std::to_array<std::string_view>(
    {"barrier", "fence", "store", "update", "stale", "claim", "aggregate", "prefix", "look-back"});
constexpr auto outcome_names = std::to_array<std::string_view>({"ended", "abandoned", "unfinished"});

/// In the library's own kernels, the line that calls these says more.
bool is_library_helper(const source_frame& frame) {
  return std::ranges::any_of(std::array{"lane/", "grid/", "block/group.hpp"}, [&](const char* part) {
    return frame.file.find(std::string("/include/lanewise/") + part) != std::string::npos;
  });
}

class writer {
 public:
  json launches(const history& kept) {
    std::map<std::uint64_t, json> blocks;
    for (std::uint64_t next_key = 0; const auto& [key, block] : kept.blocks) {
      json& earlier = blocks[block.launch];
      if (!earlier.empty() && key != next_key) earlier.back()["left_out_after"] = key - next_key;
      earlier.push_back(as_json(block));
      next_key = key + 1;
    }
    json all = json::array();
    for (const auto& [id, launch] : kept.launches) {
      all.push_back({{"id", id},
                     {"kernel", launch.kernel},
                     {"grid", launch.blocks},
                     {"grid_shape", launch.grid_shape},
                     {"block_shape", launch.block_shape},
                     {"site", site(chain_of(launch.site))},
                     {"begin", launch.begin},
                     {"end", launch.end},
                     {"started", launch.blocks_started},
                     {"never_started", launch.never_started}});
      all.back()["blocks"] = blocks.contains(id) ? std::move(blocks[id]) : json::array();
    }
    return all;
  }

  json as_json(const finding& found, const finding_place& placed) {
    json sides = json::array();
    for (std::size_t index = 0; index < found.sides.size(); ++index) {
      sides.push_back(as_json(found.sides[index]));
      if (const auto& at = placed.sides[index]) sides.back()["at"] = as_json(*at);
    }
    json made{{"kind", name(found.kind)},
              {"severity", name(found.severity)},
              {"message", found.message},
              {"kernel", found.kernel},
              {"cause", found.cause},
              {"count", found.count},
              {"sides", sides}};
    if (placed.launch) made["launch"] = *placed.launch;
    return made;
  }

  [[nodiscard]] const json& sites() const { return sites_; }

 private:
  json as_json(const source_frame& frame) {
    json made{{"file", frame.file}, {"line", frame.line}, {"function", frame.function}};
    const std::span<const std::string> lines = sources_.of(frame.file);
    if (frame.line != 0 && frame.line <= lines.size()) made["text"] = lines[frame.line - 1];
    return made;
  }

  /// An index into `sites`.
  std::size_t site(call_chain chain) {
    const auto [known, is_new] = site_indices_.try_emplace(chain, sites_.size());
    if (is_new) {
      const std::vector<source_frame> frames = user_frames(return_addresses(chain));
      const auto telling = std::ranges::find_if_not(frames, is_library_helper);
      sites_.push_back(telling == frames.end() ? json{} : as_json(*telling));
    }
    return known->second;
  }

  json as_json(const position_in_run& at) {
    return {{"block", at.block}, {"wave", at.wave}, {"time", at.time}, {"site", site(at.site)}};
  }

  json as_json(const mark& each) {
    json made{
        {"kind", mark_names.at(static_cast<std::size_t>(each.kind))}, {"time", each.time}, {"site", site(each.site)}};
    if (each.kind == mark_kind::barrier) return made;
    made.update({{"wave", each.wave}, {"thread", each.thread}, {"count", each.count}});
    if (each.tile) made["tile"] = *each.tile;
    if (each.target) made["word"] = each.target->name();
    // As text, since JavaScript's numbers have 53 bits.
    if (each.kind == mark_kind::store || each.kind == mark_kind::update) made["value"] = std::to_string(each.value);
    if (each.kind == mark_kind::stale) made["age"] = each.age;
    if (each.end != 0) made.update({{"end", each.end}, {"depth", each.depth}, {"windows", each.windows}});
    return made;
  }

  json as_json(const wait& each) {
    json made{{"wave", each.wave},      {"thread", each.thread},
              {"begin", each.begin},    {"end", each.end},
              {"polls", each.polls},    {"outcome", outcome_names.at(static_cast<std::size_t>(each.outcome))},
              {"site", site(each.site)}};
    if (each.tile) made["tile"] = *each.tile;
    if (each.target) made.update({{"word", each.target->name()}, {"value", std::to_string(each.value)}});
    if (const auto offset = each.target ? each.target->global_offset() : std::nullopt)
      made.update({{"offset", *offset}, {"size", each.target->size()}});
    if (each.ended_by) made["by"] = as_json(*each.ended_by);
    return made;
  }

  template <class Record>
  json as_json(const std::vector<Record>& records) {
    json all = json::array();
    for (const Record& each : records) all.push_back(as_json(each));
    return all;
  }

  static json as_json(const wave_history& wave) { return wave.runs; }

  json as_json(const block_history& block) {
    json made{{"index", block.index},          {"begin", block.begin},          {"end", block.end},
              {"waves", as_json(block.waves)}, {"marks", as_json(block.marks)}, {"waits", as_json(block.waits)}};
    if (block.cut) made["cut"] = *block.cut;
    if (block.stopped) made["stopped"] = true;
    return made;
  }

  json as_json(const finding_side& side) {
    json made{{"action", side.action}, {"party", party(side, true)}, {"frames", json::array()}};
    const std::span<const source_frame> frames = leading_frames(side);
    for (const source_frame& frame : frames.first(std::min(frames.size(), most_callers + 1)))
      made["frames"].push_back(as_json(frame));
    if (frames.empty()) return made;
    const source_frame& frame = frames.front();
    const std::span<const std::string> lines = sources_.of(frame.file);
    if (frame.line == 0 || frame.line > lines.size()) return made;
    const unsigned first = std::max(frame.line, context_lines + 1) - context_lines;
    const std::size_t last = std::min<std::size_t>(frame.line + context_lines, lines.size());
    made["source"] = {{"first", first}, {"lines", lines.subspan(first - 1, last - first + 1)}};
    return made;
  }

  source_lines sources_;
  std::map<call_chain, std::size_t> site_indices_;
  json sites_ = json::array();
};

}  // namespace

std::string page_data(const options& chosen, const history& kept, std::span<const finding> findings, bool has_ended) {
  const lanewise::detail::target_description& gpu = lanewise::detail::describe(*chosen.target);
  json data{{"version", page_data_version},
            {"ended", has_ended},
            {"target", gpu.name},
            {"wave_size", gpu.wave_size},
            {"schedule", name(chosen.schedule)},
            {"checks", chosen.checks},
            {"left_out",
             {{"launches", kept.launches_begun - kept.launches.size()},
              {"blocks", kept.blocks_begun - kept.blocks.size()},
              {"findings", findings.size() - kept.findings.size()}}},
            {"findings", json::array()}};
  writer out;
  for (const folded_finding& shown : fold(findings.first(kept.findings.size())))
    data["findings"].push_back(out.as_json(findings[shown.index], kept.findings[shown.index]));
  data["launches"] = out.launches(kept);
  data["sites"] = out.sites();
  return data.dump(-1, ' ', false, json::error_handler_t::replace);  // Paths and sources need not be UTF-8.
}

}  // namespace lanewise::sim::detail::tracing
