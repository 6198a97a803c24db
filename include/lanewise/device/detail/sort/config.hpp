#pragma once

#include <lanewise/device/config.hpp>

#include <array>
#include <cstdint>

namespace lanewise {

enum class radix_sort_path : std::uint8_t {
  automatic,  ///< One block for one tile, merged blocks for middling sizes, and onesweep for the rest.
  one_block,  ///< More than one tile of items is an invalid value.
  merge,      ///< So are more than 2^28 here.
  onesweep,
};

namespace detail {

struct sort_family {
  static consteval bool accepts(const tuning& tuned) {
    return tuned.is_valid() && tuned.radix_bits >= 1 && tuned.radix_bits <= 8 && tuned.tile_items() <= UINT16_MAX;
  }
};

template <class Config>
inline constexpr radix_sort_path path_of = radix_sort_path::automatic;
template <class Config>
  requires requires { Config::detail_path; }
inline constexpr radix_sort_path path_of<Config> = Config::detail_path;

/// The most tiles that are merged rather than sorted by onesweep.
inline constexpr std::size_t most_merged_tiles = 32;

}  // namespace detail

template <class Config>
concept radix_sort_configuration = detail::config_of<Config, detail::sort_family>;

/// For radix sorts; segmented ones have no use for Path, LookBackWindow or Slices. A tile holds at most 65,535 items,
/// and ranking by match needs whole waves. SizeLimit is also the size of onesweep's batches.
template <unsigned BlockSize, unsigned ItemsPerThread, unsigned RadixBits = 8,
          block_radix_rank_algorithm Rank = block_radix_rank_algorithm::default_algorithm,
          radix_sort_path Path = radix_sort_path::automatic, std::size_t SizeLimit = detail::no_size_limit,
          unsigned LookBackWindow = 4, unsigned Slices = 1>
struct radix_sort_config : detail::fixed_config<detail::sort_family, detail::tuning{.threads = BlockSize,
                                                                                    .items = ItemsPerThread,
                                                                                    .size_limit = SizeLimit,
                                                                                    .window = LookBackWindow,
                                                                                    .radix_bits = RadixBits,
                                                                                    .slices = Slices,
                                                                                    .rank = Rank}> {
  static constexpr radix_sort_path detail_path = Path;
};

// In a sort of pairs, an item is the wider of key and value.
namespace tables {

// clang-format off
struct onesweep : detail::sort_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 384, .items = 28, .resident_blocks = 2, .prefetch_tiles = 64, .window = 5, .blocks = 528}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 32, .resident_blocks = 2, .prefetch_tiles = 32, .window = 4, .slices = 2, .blocks = 528}},
      tuning_row{target::gfx90a, 4, {.threads = 512, .items = 12, .window = 4}},
      tuning_row{target::gfx1030, 4, {.threads = 512, .items = 16, .window = 4}},
  };
};

struct onesweep_pairs : detail::sort_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 4, {.threads = 512, .items = 32, .window = 4, .slices = 2, .blocks = 528}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 32, .resident_blocks = 2, .window = 4, .slices = 2, .blocks = 528}},  // for splats
      tuning_row{target::gfx90a, 4, {.threads = 512, .items = 12, .window = 4}},
      tuning_row{target::gfx1030, 4, {.threads = 512, .items = 16, .window = 4}},
  };
};

/// For one block, and for the tiles that are merged.
struct tile_sort : detail::sort_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 4}},
      tuning_row{target::gfx90a, 8, {.threads = 512, .items = 3}},
      tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
  };
};

/// For the blocks that finish long runs of tied keys. On wave 64, their loop leaves scalar registers for the masks of
/// only four waves and one item.
struct long_ties : detail::sort_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 4}},
      tuning_row{target::gfx90a, 8, {.threads = 256, .items = 1}},
      tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
  };
};
// clang-format on

}  // namespace tables
}  // namespace lanewise
