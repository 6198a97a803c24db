#pragma once

// What every tile-by-tile kernel shares: its shape, and how its items are loaded and stored under a tuning.

#include <lanewise/block/load.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/device/config.hpp>

#include <algorithm>
#include <numeric>

namespace lanewise::detail {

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
constexpr tuning fitted() {
  constexpr std::size_t needed = sizeof(typename Kernel<describe(Gpu).wave_size, Tuning, Job>::scratch_type);
  if constexpr (needed <= describe(Gpu).shared_bytes) {
    return Tuning;
  } else {
    static_assert(Tuning.tile_items() > 1, "not even a tile of one such item fits in shared memory");
    return fitted<Kernel, Job, Gpu, Tuning.halved(describe(Gpu).wave_size)>();
  }
}

/// Warp-striped, in runs that fill the widest access with items of ItemBytes.
template <unsigned Count, std::size_t ItemBytes>
using warp_vectors =
    warp_striped<std::gcd(Count, static_cast<unsigned>(std::max<std::size_t>(1, widest_access / ItemBytes)))>;

/// The arrangement in which a method touches memory.
template <access_method Method, class Vectors>
using access_arrangement = std::conditional_t<
    Method == access_method::warp_vectors, Vectors,
    std::conditional_t<Method == access_method::transpose, striped,
                       std::conditional_t<Method == access_method::warp_transpose, warp_striped<>, blocked>>>;

constexpr bool is_vectorized(access_method method) {
  return method == access_method::vectorize || method == access_method::warp_vectors;
}

template <access_method Method, unsigned Count, class Vectors, block_group Block, class In, tile_extent Extent>
LANEWISE_DEVICE auto load_by(Block block, In input, Extent extent) {
  if constexpr (is_vectorized(Method)) {
    return lanewise::load_vectorized<Count, access_arrangement<Method, Vectors>>(block, input, extent);
  } else {
    return lanewise::load<Count, access_arrangement<Method, Vectors>>(block, input, extent);
  }
}

template <access_method Method, block_group Block, class Out, class Items, tile_extent Extent>
LANEWISE_DEVICE void store_by(Block block, Out output, const Items& items, Extent extent) {
  if constexpr (is_vectorized(Method)) {
    lanewise::store_vectorized(block, output, items, extent);
  } else {
    lanewise::store(block, output, items, extent);
  }
}

struct no_scratch {};

/// Exchanges items unless they are in arrangement To already.
template <arrangement To, block_group Block, class Items, class Scratch, tile_extent Extent>
LANEWISE_DEVICE auto arranged(Block block, const Items& items, Scratch& scratch, Extent extent) {
  if constexpr (std::same_as<typename Items::arrangement_type, To>) {
    return items;
  } else {
    return lanewise::exchange<To>(block, items, scratch, extent);
  }
}

}  // namespace lanewise::detail
