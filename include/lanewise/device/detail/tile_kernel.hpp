#pragma once

// What every tile-by-tile kernel shares: its shape, and which part of the input a tile covers.

#include <lanewise/block/group.hpp>
#include <lanewise/core/extent.hpp>
#include <lanewise/device/detail/tuning.hpp>
#include <lanewise/lane/access.hpp>

namespace lanewise::detail {

template <std::unsigned_integral T>
LANEWISE_HOST_DEVICE constexpr T at_most(std::size_t count, T limit) {
  return count < limit ? static_cast<T>(count) : limit;
}

/// Calls `work(extent)` for a tile from whose start `left` items remain. Only a partial tile pays for being one.
template <unsigned TileItems, class Work>
LANEWISE_DEVICE void with_extent(std::size_t left, Work work) {
  if (left >= TileItems) {
    work(whole_tile{});
  } else {
    work(valid_items{static_cast<unsigned>(left)});
  }
}

template <unsigned Wave, tuning Tuning>
struct tile_kernel {
  static constexpr unsigned wave_size = Wave;
  static constexpr unsigned threads = Tuning.threads;
  static constexpr unsigned resident_blocks = Tuning.resident_blocks;
  static constexpr unsigned tile_items = Tuning.tile_items();
  using block_type = block<Wave, threads>;

  std::size_t size;
  std::size_t first_tile = 0;

  /// For a kernel with one piece of work for each thread.
  LANEWISE_DEVICE std::size_t grid_rank() const {
    return ((first_tile + backend::block_x()) * threads) + backend::thread_x();
  }

  /// Keeps memory busy while blocks wait for tickets and for each other. Tickets stay close to block order, so some
  /// block will soon load this tile.
  template <class In>
  LANEWISE_DEVICE void prefetch(const In& input) const {
    if constexpr (Tuning.prefetch_tiles > 0 && wide_pointer<In, tile_items>) {
      const std::size_t offset = (first_tile + backend::block_x() + Tuning.prefetch_tiles) * tile_items;
      if (backend::thread_x() == threads - 1 && offset + tile_items <= size) {
        backend::prefetch(input + offset, tile_items * sizeof(*input));
      }
    }
  }

  /// Calls `work(offset, extent)` for a tile.
  template <class Work>
  LANEWISE_DEVICE void with_tile(std::size_t tile, Work work) const {
    const std::size_t offset = tile * tile_items;
    with_extent<tile_items>(size - offset, [&](auto extent) { work(offset, extent); });
  }
};

/// Halves the tile, first its items and then its threads, until the kernel's scratch fits the target's shared memory.
template <template <unsigned, tuning, class> class Kernel, class Job, target Gpu, tuning Tuning>
consteval tuning fitted() {
  constexpr std::size_t needed = sizeof(typename Kernel<describe(Gpu).wave_size, Tuning, Job>::scratch_type);
  if constexpr (needed <= describe(Gpu).shared_bytes) {
    return Tuning;
  } else {
    static_assert(Tuning.tile_items() > 1, "not even a tile of one such item fits in shared memory");
    return fitted<Kernel, Job, Gpu, Tuning.halved(describe(Gpu).wave_size)>();
  }
}

}  // namespace lanewise::detail
