#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

struct adjacent_difference : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 16}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 8}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 8}},
  };
};

}  // namespace lanewise::tables
