#pragma once

#include <lanewise/block/tile_split.hpp>
#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise {
namespace detail {

struct split_family {
  static consteval bool accepts(const tuning& tuned) {
    return tuned.is_valid() && tuned.tile_items() <= largest_split_tile;
  }
};

}  // namespace detail

template <class Config>
concept select_configuration = detail::config_of<Config, detail::split_family>;

/// For select, unique and partition. A tile holds at most 65,535 items.
template <unsigned BlockSize, unsigned ItemsPerThread, block_load_method KeyLoad = block_load_method::default_method,
          block_load_method ValueLoad = KeyLoad, block_load_method FlagLoad = KeyLoad,
          block_scan_algorithm Scan = block_scan_algorithm::default_algorithm,
          std::size_t SizeLimit = detail::no_size_limit, unsigned LookBackWindow = look_back_config{}.window>
struct select_config : detail::fixed_config<detail::split_family,
                                            detail::tuning{.threads = BlockSize,
                                                           .items = ItemsPerThread,
                                                           .size_limit = SizeLimit,
                                                           .window = LookBackWindow,
                                                           .load = static_cast<detail::access_method>(KeyLoad),
                                                           .value_load = static_cast<detail::access_method>(ValueLoad),
                                                           .flag_load = static_cast<detail::access_method>(FlagLoad),
                                                           .scan = Scan}> {};

namespace tables {

// clang-format off
/// For select, unique and partition; figures are for select with half kept. An item of unique_by_key is a key and its
/// value.
struct split : detail::split_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 5, .prefetch_tiles = 192}},
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 32, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4, .prefetch_tiles = 48}},
      tuning_row{target::gfx90a, 1, {.threads = 256, .items = 16}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 12}},
      tuning_row{target::gfx90a, 8, {.threads = 256, .items = 8}},
      tuning_row{target::gfx1030, 1, {.threads = 256, .items = 16}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 12}},
  };
};
// clang-format on

}  // namespace tables
}  // namespace lanewise
