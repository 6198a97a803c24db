#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

/// An item is a key and its value, here and below.
struct scan_by_key : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 24, .resident_blocks = 3, .prefetch_tiles = 48}},
      tuning_row{target::gfx90a, 8, {.threads = 256, .items = 8}},
      tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
  };
};

struct reduce_by_key : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 20, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::gfx90a, 8, {.threads = 256, .items = 8}},
      tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
  };
};

/// An item is a key.
struct run_lengths : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 28, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 12}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 8}},
  };
};

}  // namespace lanewise::tables
