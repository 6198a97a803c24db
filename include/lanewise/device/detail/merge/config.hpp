#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

/// For merge, merge sort and selection by comparison. An odd number of items keeps lanes on different banks.
struct merge : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 23, .resident_blocks = 4, .prefetch_tiles = 64}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 5}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 11}},
  };
};

}  // namespace lanewise::tables
