#include "report/timeline/finding_places.hpp"

#include <ranges>

namespace lanewise::sim::detail::tracing {
namespace {

/// When the side's wave last made an access from its line, or else when it last ran.
std::optional<position_in_run> locate(history& kept, const finding_side& side, std::uint64_t launch) {
  if (!side.thread) return std::nullopt;
  call_chain site = call_chain::empty;
  for (const std::uintptr_t address : std::views::reverse(side.stack)) site = extend(site, address);
  for (auto& [key, block] : std::views::reverse(kept.blocks)) {
    if (block.launch != launch) break;
    if (block.index != side.thread->block || side.thread->wave >= block.waves.size()) continue;
    block.has_finding = true;
    const wave_history& wave = block.waves[side.thread->wave];
    const auto access = wave.last_access.find(site);
    const step time = access != wave.last_access.end() ? access->second : std::max(wave.last_run, block.begin);
    return position_in_run{block.index, side.thread->wave, time, site};
  }
  return std::nullopt;
}

}  // namespace

void place_finding(history& kept, const finding& found, std::optional<std::uint64_t> launch) {
  if (kept.findings.size() == history::most_findings) return;
  finding_place& placed = kept.findings.emplace_back(finding_place{launch});
  placed.sides.resize(found.sides.size());
  if (!launch) return;
  kept.launches.at(*launch).has_finding = true;
  // A side does not say which launch it is of, and those of a stream race differ.
  if (found.kind == finding_kind::stream_race) return;
  for (std::size_t index = 0; index < found.sides.size(); ++index)
    placed.sides[index] = locate(kept, found.sides[index], *launch);
}

}  // namespace lanewise::sim::detail::tracing
