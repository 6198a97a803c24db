#pragma once

#include <lanewise/device/config.hpp>
#include <lanewise/device/launch.hpp>

#include <algorithm>

#include "properties/device/family.hpp"

namespace lanewise::properties {

inline tiling tiling_of(const detail::tuning& tuned) {
  const std::size_t tile_items = tuned.tile_items();
  return {tuned.threads, tile_items, std::max<std::size_t>(tuned.size_limit / tile_items, 1) * tile_items};
}

/// For a tuning that takes its target as a template argument.
template <class Tune>
tiling tiling_on(target gpu, Tune tune) {
  detail::tuning tuned;
  static_cast<void>(detail::on_target(gpu, [&]<target Gpu>() {
    tuned = tune.template operator()<Gpu>();
    return hipSuccess;
  }));
  return tiling_of(tuned);
}

}  // namespace lanewise::properties
