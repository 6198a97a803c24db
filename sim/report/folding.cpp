#include "report/folding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace lanewise::sim::detail {
namespace {

using line = std::pair<std::string, unsigned>;

/// The innermost line of each thread that the finding names.
std::set<line> lines_of(const finding& found) {
  std::set<line> lines;
  for (const finding_side& side : found.sides)
    if (side.thread && !side.frames.empty()) lines.emplace(side.frames.front().file, side.frames.front().line);
  return lines;
}

bool lies_within(const finding& inner, const finding& outer) {
  const std::set<line> lines = lines_of(inner);
  return !lines.empty() && inner.kernel == outer.kernel && std::ranges::includes(lines_of(outer), lines);
}

bool is_race_between_waves(const finding& found) {
  return found.kind == finding_kind::shared_race || found.kind == finding_kind::global_race;
}

bool is_race_in_launch(const finding& found) {
  return is_race_between_waves(found) || found.kind == finding_kind::lockstep_race;
}

/// Lanes that make one store together need an atomic. No barrier helps them.
bool is_lost_update(const finding& found) {
  return found.severity == severity::error && found.sides.size() == 2 &&
         std::ranges::all_of(found.sides, [&](const finding_side& side) {
           return side.action.ends_with("write") && side.frames == found.sides.front().frames;
         });
}

/// Whether the race is between that very read and a later write to the same element.
bool writes_too_late(const finding& race, const finding& unwritten) {
  return race.kernel == unwritten.kernel && race.message == unwritten.message &&
         race.sides.back().action.ends_with("read") && race.sides.back().frames == unwritten.sides.front().frames;
}

bool cures(const finding& error, const finding& other) {
  using enum finding_kind;
  if (error.severity != severity::error) return false;
  switch (other.kind) {
    case lockstep_race:
      return is_race_between_waves(error) && !is_lost_update(other) && lies_within(other, error) &&
             lies_within(error, other);
    case volatile_race:
    case same_value_race:
      return is_race_between_waves(error) && lies_within(other, error) && lies_within(error, other);
    case uninitialized_read:
      return is_race_in_launch(error) && writes_too_late(error, other);
    case uninitialized_copy:
      // Both lie in one list, in the order of the run.
      return ends_launch(error.kind) && !error.kernel.empty() && error.replay == other.replay && &error < &other;
    case inactive_lane:
      return error.kind == collective_mismatch && lies_within(other, error);
    case early_exit:
      return error.kind == barrier_divergence && lies_within(other, error);
    default:
      return false;
  }
}

/// The index of the error whose fix should cure a finding, perhaps by curing another, or else the finding's own.
std::size_t first_cause(std::size_t index, std::span<const finding> findings) {
  while (true) {
    const auto error =
        std::ranges::find_if(findings, [&](const finding& each) { return cures(each, findings[index]); });
    if (error == findings.end()) return index;
    index = static_cast<std::size_t>(error - findings.begin());
  }
}

/// A read that races with the first write to its bytes may come before that write.
bool may_follow_from_race(const finding& found, std::span<const finding> findings) {
  return found.kind == finding_kind::uninitialized_read && std::ranges::any_of(findings, [&](const finding& race) {
           return is_race_in_launch(race) && lies_within(found, race);
         });
}

}  // namespace

bool ends_launch(finding_kind kind) {
  using enum finding_kind;
  return kind == barrier_divergence || kind == collective_mismatch || kind == no_progress || kind == bad_launch ||
         kind == out_of_bounds || kind == use_after_free || kind == misaligned || kind == host_pointer ||
         kind == missing_wait;
}

std::vector<folded_finding> fold(std::span<const finding> findings) {
  std::vector<folded_finding> shown(findings.size());
  std::vector<bool> is_cured(findings.size());
  std::vector<std::pair<bool, bool>> ranks;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const finding& found = findings[index];
    shown[index].index = index;
    ranks.emplace_back(found.severity == severity::warning, may_follow_from_race(found, findings));
    const std::size_t cause = first_cause(index, findings);
    is_cured[index] = cause != index;
    if (is_cured[index]) shown[cause].cured.push_back(index);
  }
  std::erase_if(shown, [&](const folded_finding& each) { return is_cured[each.index]; });
  std::ranges::sort(shown, {}, [&](const folded_finding& each) { return std::pair(ranks[each.index], each.index); });
  return shown;
}

std::string cure_note(const folded_finding& shown, std::span<const finding> findings) {
  std::set<std::string_view> kinds;
  for (const std::size_t index : shown.cured) kinds.insert(name(findings[index].kind));
  return kinds.empty() ? "" : fmt::format("fixing this should also cure: {}", fmt::join(kinds, ", "));
}

}  // namespace lanewise::sim::detail
