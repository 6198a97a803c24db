#pragma once

#include <lanewise/device/config.hpp>

#include <array>

namespace lanewise {
namespace detail {

struct transform_family {
  static consteval bool accepts(const tuning& tuned) { return tuned.is_valid(); }
};

}  // namespace detail

template <class Config>
concept transform_configuration = detail::config_of<Config, detail::transform_family>;

template <unsigned BlockSize, unsigned ItemsPerThread, std::size_t SizeLimit = detail::no_size_limit>
struct transform_config
    : detail::fixed_config<detail::transform_family,
                           detail::tuning{.threads = BlockSize, .items = ItemsPerThread, .size_limit = SizeLimit}> {};

namespace tables {

struct transform : detail::transform_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 2, {.threads = 256, .items = 16}},
      tuning_row{target::gfx90a, 2, {.threads = 256, .items = 16}},
      tuning_row{target::gfx1030, 2, {.threads = 256, .items = 16}},
  };
};

struct for_each : detail::transform_family {
  static constexpr std::array rows{
      tuning_row{target::sm_90, 8, {.threads = 256, .items = 4}},
      tuning_row{target::gfx90a, 8, {.threads = 256, .items = 4}},
      tuning_row{target::gfx1030, 8, {.threads = 256, .items = 4}},
  };
};

}  // namespace tables
}  // namespace lanewise
