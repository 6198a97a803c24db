#pragma once

#include <lanewise/device/detail/sort/config.hpp>

namespace lanewise::tables {

struct segment_sort : detail::sort_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 20, .resident_blocks = 3}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 5}},
      tuning_row{target::gfx90a, 8, {.threads = 256, .items = 3}},
      tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
  };
};

}  // namespace lanewise::tables
