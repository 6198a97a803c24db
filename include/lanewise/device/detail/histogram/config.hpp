#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

/// `items` counts the samples of all channels.
struct histogram : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{
          target::sm_90, 1, {.threads = 512, .items = 32, .resident_blocks = 2, .prefetch_tiles = 1, .blocks = 264}},
      tuning_row{target::sm_90, 4, {.threads = 512, .items = 16, .resident_blocks = 3, .blocks = 792}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 8, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 8, .blocks = 1024}},
  };
};

}  // namespace lanewise::tables
