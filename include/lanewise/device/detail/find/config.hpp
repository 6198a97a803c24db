#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

struct find : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 32, .resident_blocks = 4, .blocks = 528}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 8, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 8, .blocks = 1024}},
  };
};

}  // namespace lanewise::tables
