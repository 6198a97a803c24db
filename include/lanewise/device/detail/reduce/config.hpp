#pragma once

#include <lanewise/device/config.hpp>

#include <array>
#include <cstdint>

namespace lanewise {
namespace detail {

struct reduce_family {
  /// A tile must hold at least two items, or nothing would get smaller.
  static consteval bool accepts(const tuning& tuned) { return tuned.is_valid() && tuned.tile_items() > 1; }
};

}  // namespace detail

template <class Config>
concept reduce_configuration = detail::config_of<Config, detail::reduce_family>;

enum class block_reduce_algorithm : std::uint8_t { using_warp_reduce, default_algorithm = using_warp_reduce };

template <unsigned BlockSize, unsigned ItemsPerThread,
          block_reduce_algorithm Reduce = block_reduce_algorithm::default_algorithm,
          std::size_t SizeLimit = detail::no_size_limit>
struct reduce_config
    : detail::fixed_config<detail::reduce_family,
                           detail::tuning{.threads = BlockSize, .items = ItemsPerThread, .size_limit = SizeLimit}> {};

namespace tables {

struct reduce : detail::reduce_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 1, {.threads = 256, .items = 32, .resident_blocks = 8}},
      tuning_row{target::sm_90, 4, {.threads = 256, .items = 16, .resident_blocks = 8}},
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4}},
      tuning_row{target::gfx90a, 4, {.threads = 256, .items = 16}},
      tuning_row{target::gfx1030, 4, {.threads = 256, .items = 16}},
  };
};

}  // namespace tables
}  // namespace lanewise
