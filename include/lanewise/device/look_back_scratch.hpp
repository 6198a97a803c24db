#pragma once

// The scratch of a single-pass call: a ticket counter, then the tile states, cleared together.

#include <lanewise/device/launch.hpp>
#include <lanewise/device/scratch.hpp>
#include <lanewise/device/tile.hpp>
#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>

namespace lanewise::detail {

/// Zeroes `size` pieces of the widest access.
template <unsigned Wave>
struct clear_kernel : tile_kernel<Wave, tuning{}> {
  static constexpr const char* name = "clear";
  std::byte* memory;

  LANEWISE_DEVICE void operator()() const {
    const std::size_t piece = ((this->first_tile + backend::block_x()) * this->threads) + backend::thread_x();
    if (piece < this->size)
      backend::store_wide(memory + (piece * widest_access), words<widest_access / sizeof(std::uint32_t)>{});
  }
};

/// `memory` and `bytes` are multiples of the widest access.
template <unsigned Wave>
hipError_t clear(std::byte* memory, std::size_t bytes, const launch_options& options) {
  const clear_kernel<Wave> kernel{{bytes / widest_access}, memory};
  return launch_tiles(kernel, tile_count(kernel.size, kernel.threads), no_size_limit, options);
}

/// Follows the scratch protocol, clears the scratch on the stream, and calls `run(tickets, states)`. Launches that
/// share tickets and states continue one another, so a call of several launches carries nothing else between them.
template <unsigned Wave, class States, class Run>
hipError_t with_look_back(void* scratch, std::size_t& scratch_bytes, std::size_t tiles, const launch_options& options,
                          Run run) {
  if (tiles > std::numeric_limits<unsigned>::max()) return hipErrorInvalidValue;
  constexpr std::size_t counter_bytes = States::alignment;
  const std::size_t bytes = counter_bytes + States::bytes(tiles);
  return with_scratch(scratch, scratch_bytes, bytes, States::alignment, [&](std::byte* memory) {
    if (tiles > 1) {
      if (const hipError_t error = clear<Wave>(memory, bytes, options); error != hipSuccess) return error;
    }
    const auto count = static_cast<unsigned>(tiles);
    return run(tile_tickets{reinterpret_cast<unsigned*>(memory), count}, States(memory + counter_bytes, count));
  });
}

}  // namespace lanewise::detail
