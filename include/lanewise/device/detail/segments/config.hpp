#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise::tables {

/// An odd number of items keeps lanes on different banks, here and in the scan.
struct segment_reduce : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{
          target::sm_90, 4, {.threads = 128, .items = 31, .resident_blocks = 6, .prefetch_tiles = 1, .blocks = 3168}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 7, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 9, .blocks = 1024}},
  };
};

struct segment_scan : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 128, .items = 23, .resident_blocks = 6, .blocks = 3168}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 7, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 9, .blocks = 1024}},
  };
};

/// For both, if a call has few segments. `blocks` counts the spare blocks, which take the chunks of long ones.
struct segment_chunks : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 128, .items = 16, .resident_blocks = 12, .blocks = 1584}},
      tuning_row{target::gfx90a, 2, {.threads = 128, .items = 8, .blocks = 1024}},
      tuning_row{target::gfx90a, 4, {.threads = 128, .items = 6, .blocks = 1024}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 8, .blocks = 1024}},
  };
};

/// An item of batch_memcpy has 16 bytes.
struct batch_copy : detail::tile_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 16, {.threads = 256, .items = 4, .resident_blocks = 4, .blocks = 2112}},
      tuning_row{target::gfx90a, 16, {.threads = 256, .items = 2, .blocks = 1024}},
      tuning_row{target::gfx1030, 16, {.threads = 256, .items = 2, .blocks = 1024}},
  };
};

}  // namespace lanewise::tables
