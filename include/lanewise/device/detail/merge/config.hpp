#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

/// For merge, merge sort and selection by comparison. An odd number of items keeps lanes on different banks.
struct merge : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 23, .resident_blocks = 4, .prefetch_tiles = 64}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 9, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 11, .blocks = 1024}},
  };
};

/// For merge sorts too small to fill a GPU with those tiles, whose time is that of one thread's items.
struct small_merge_sort : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 5}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 9, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 11, .blocks = 1024}},
  };
};

}  // namespace lanewise::tables
