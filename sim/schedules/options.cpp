#include <lanewise/sim/options.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

namespace lanewise::sim {
namespace {

constexpr auto schedule_names =
    std::to_array<std::string_view>({"in-order", "reverse", "random", "pct", "stall", "exhaustive"});

}  // namespace

std::string_view name(schedule kind) { return schedule_names.at(static_cast<std::size_t>(kind)); }

schedule parse_schedule(std::string_view text) {
  const auto* const found = std::ranges::find(schedule_names, text);
  if (found == schedule_names.end()) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a schedule; choose from {}", text, fmt::join(schedule_names, ", ")));
  }
  return static_cast<schedule>(found - schedule_names.begin());
}

gpu_model parse_gpu(std::string_view text) {
  std::vector<std::string_view> names;
  for (const auto& each : lanewise::detail::gpu_descriptions) {
    if (each.name == text) return each.id;
    names.push_back(each.name);
  }
  throw std::invalid_argument(fmt::format("'{}' is not a target; choose from {}", text, fmt::join(names, ", ")));
}

target parse_target(std::string_view text) { return lanewise::detail::describe(parse_gpu(text)).family; }

gpu_model gpu_of(const options& chosen) {
  if (chosen.gpu && (!chosen.target || chosen.target == lanewise::detail::describe(*chosen.gpu).family))
    return *chosen.gpu;
  return lanewise::detail::model_of(chosen.target.value_or(target::gfx90a));
}

target default_target(unsigned wave_size) {
  if (wave_size != 32 && wave_size != 64)
    throw std::invalid_argument(fmt::format("a wave has 32 or 64 lanes, not {}", wave_size));
  return wave_size == 64 ? target::gfx90a : target::gfx1030;
}

}  // namespace lanewise::sim
