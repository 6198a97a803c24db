#pragma once

#include <lanewise/device/detail/dispatch.hpp>

#include <array>
#include <functional>
#include <utility>

#include "properties/device/family.hpp"

namespace lanewise::properties {

/// The library's own tiling of a job, so that sizes can aim at its boundaries. Pick takes a tuning out of its plan.
template <class Job, class Config, auto Pick = std::identity{}>
tiling tiling_of(target gpu) {
  constexpr auto tunings = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{
        detail::tuning(std::invoke(Pick, Job::template plan<Config, detail::backend::targets[Index]>()))...};
  }(std::make_index_sequence<detail::backend::targets.size()>{});
  const detail::tuning tuned = tunings.at(detail::index_of(gpu));
  return {tuned.threads, tuned.tile_items(), tuned.tiles_per_launch() * tuned.tile_items()};
}

/// Stands for a job that takes its table's row as it is.
template <class Table, std::size_t ItemBytes>
struct table_row {
  template <class Config, target Gpu>
  static consteval detail::tuning plan() {
    return detail::tuning_for<Config, Table>(Gpu, ItemBytes);
  }
};

}  // namespace lanewise::properties
