#include "properties/runner/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace lanewise::properties {
namespace {

struct path {
  std::uint64_t protocol_coverage::* count;
  std::string_view label;
  std::uint64_t least;
  std::string_view gap;
};

constexpr std::array<path, 4> paths{{
    {&protocol_coverage::deepest_look_back, "tiles in the deepest look-back", 2, "no look-back went past one tile"},
    {&protocol_coverage::empty_polls, "polls of an empty tile", 1, "no look-back polled an empty tile"},
    {&protocol_coverage::multi_window_look_backs, "look-backs over more than one window", 1,
     "no look-back went past one window"},
    {&protocol_coverage::split_grids, "grids of several launches", 1, "no grid took several launches"},
}};

}  // namespace

void protocol_coverage::add(const protocol_coverage& more) {
  deepest_look_back = std::max(deepest_look_back, more.deepest_look_back);
  empty_polls += more.empty_polls;
  multi_window_look_backs += more.multi_window_look_backs;
  split_grids += more.split_grids;
}

std::string protocol_coverage::counts() const {
  std::string lines;
  for (const path& each : paths) lines += fmt::format("{}: {}\n", each.label, this->*each.count);
  return lines;
}

std::string protocol_coverage::gaps() const {
  std::string lines;
  for (const path& each : paths) {
    if (this->*each.count < each.least) lines += fmt::format("{}\n", each.gap);
  }
  return lines;
}

}  // namespace lanewise::properties
