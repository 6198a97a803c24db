#pragma once

#include <lanewise/core/target.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace lanewise::detail {

/// The target that stands for the family of a GPU architecture, such as "gfx908" or "sm_80", if the family is known.
constexpr std::optional<target> nearest_target(std::string_view architecture) {
  constexpr std::array<std::pair<std::string_view, target>, 9> families{{{"gfx94", target::gfx942},
                                                                         {"gfx95", target::gfx942},
                                                                         {"gfx9", target::gfx90a},
                                                                         {"gfx8", target::gfx90a},
                                                                         {"gfx10", target::gfx1030},
                                                                         {"gfx11", target::gfx1100},
                                                                         {"gfx12", target::gfx1201},
                                                                         {"sm_", target::sm_90},
                                                                         {"compute_", target::sm_90}}};
  for (const auto& [prefix, nearest] : families) {
    if (architecture.starts_with(prefix)) return nearest;
  }
  return std::nullopt;
}

/// The same for any AMD GPU, among the targets whose waves are as wide as its own.
constexpr target nearest_amd_target(std::string_view architecture, unsigned wave_size) {
  const std::optional<target> nearest = nearest_target(architecture);
  if (nearest && describe(*nearest).wave_size == wave_size) return *nearest;
  return wave_size == 64 ? target::gfx90a : target::gfx1201;
}

}  // namespace lanewise::detail
