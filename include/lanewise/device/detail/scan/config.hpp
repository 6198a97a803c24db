#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise {
namespace detail {

struct scan_family {
  static consteval bool accepts(const tuning& tuned) { return tuned.is_valid(); }
};

}  // namespace detail

template <class Config>
concept scan_configuration = detail::config_of<Config, detail::scan_family>;

/// SizeLimit is the most items in one launch, rounded down to whole tiles but at least one.
template <unsigned BlockSize, unsigned ItemsPerThread, block_load_method Load = block_load_method::default_method,
          block_store_method Store = block_store_method::default_method,
          block_scan_algorithm Scan = block_scan_algorithm::default_algorithm,
          std::size_t SizeLimit = detail::no_size_limit, unsigned LookBackWindow = look_back_config{}.window,
          look_back_ordering Ordering = look_back_ordering::relaxed>
struct scan_config
    : detail::fixed_config<detail::scan_family, detail::tuning{.threads = BlockSize,
                                                               .items = ItemsPerThread,
                                                               .size_limit = SizeLimit,
                                                               .window = LookBackWindow,
                                                               .load = static_cast<detail::access_method>(Load),
                                                               .store = static_cast<detail::access_method>(Store),
                                                               .scan = Scan,
                                                               .ordering = Ordering}> {};

namespace tables {

// clang-format off
struct scan : detail::scan_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 1, {.threads = 256, .items = 64, .resident_blocks = 4, .prefetch_tiles = 128}},
      tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 5, .prefetch_tiles = 128}},
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 36, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::sm_90, 16, {.threads = 256, .items = 8, .resident_blocks = 3, .prefetch_tiles = 48}},
      tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
      tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
  };
};

/// An exclusive scan takes more registers for each item, and would spill with the inclusive scan's 4-byte row.
struct exclusive_scan : detail::scan_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 1, {.threads = 256, .items = 64, .resident_blocks = 4, .prefetch_tiles = 128}},  // untimed
      tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 5, .prefetch_tiles = 128}},  // untimed
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 32, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4, .prefetch_tiles = 48}},   // untimed
      tuning_row{target::sm_90, 16, {.threads = 256, .items = 8, .resident_blocks = 3, .prefetch_tiles = 48}},   // untimed
      tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
      tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
  };
};

/// For every scan that combines its tiles in fixed groups, inclusive or exclusive. Larger tiles make up for a look-back
/// that reaches further.
struct deterministic_scan : detail::scan_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 2, {.threads = 512, .items = 40, .resident_blocks = 2, .prefetch_tiles = 64}},
      tuning_row{target::sm_90, 4, {.threads = 512, .items = 32, .resident_blocks = 2, .prefetch_tiles = 24}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 32, .resident_blocks = 2, .prefetch_tiles = 24}},
      tuning_row{target::sm_90, 16, {.threads = 256, .items = 16, .resident_blocks = 2, .prefetch_tiles = 24}},
      tuning_row{target::sm_90, 32, {.threads = 256, .items = 8, .resident_blocks = 2, .prefetch_tiles = 24}},
      tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
      tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
  };
};
// clang-format on

}  // namespace tables
}  // namespace lanewise
