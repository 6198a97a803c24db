#pragma once

#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>

#include <span>

namespace lanewise::detail {

/// Zeroes `size` pieces of the widest access.
template <unsigned Wave>
struct clear_kernel : tile_kernel<Wave, tuning{}> {
  static constexpr const char* name = "clear";
  std::byte* memory;

  LANEWISE_DEVICE void operator()() const {
    const std::size_t piece = this->grid_rank();
    if (piece < this->size)
      backend::store_wide(memory + (piece * widest_access), words<widest_access / sizeof(std::uint32_t)>{});
  }
};

/// For a scratch_layout's `zeroed()`. If that is empty, nothing is launched.
template <unsigned Wave>
hipError_t clear(std::span<std::byte> memory, const launcher& launch) {
  const clear_kernel<Wave> kernel{{memory.size() / widest_access}, memory.data()};
  return launch.tiles(kernel, tile_count(kernel.size, kernel.threads));
}

}  // namespace lanewise::detail
