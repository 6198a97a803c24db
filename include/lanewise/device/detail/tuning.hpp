#pragma once

// A tuning is the shape and the methods of one kernel. A table holds a row of tuning for each target and item size.

#include <lanewise/block/radix_rank.hpp>
#include <lanewise/block/scan.hpp>
#include <lanewise/grid/look_back.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

namespace lanewise {
namespace detail {

inline constexpr std::size_t no_size_limit = std::numeric_limits<std::size_t>::max();

/// Loads and stores have the same methods, in the same order.
enum class access_method : std::uint8_t { direct, vectorize, transpose, warp_transpose, warp_vectors };

/// Kernels are keyed on this value; each reads the fields that it has a use for. No padding may lie between the fields,
/// here or in a plan that holds tunings: clang 19 then takes a reference to the wrong field of a template argument.
struct tuning {
  unsigned threads = 256;
  unsigned items = 1;
  unsigned resident_blocks = 1;  ///< How many blocks the compiler should leave registers for on a multiprocessor.
  unsigned prefetch_tiles = 0;   ///< A block asks the cache for the input of the tile this many after its own, if any.
  std::size_t size_limit = no_size_limit;
  unsigned window = look_back_config{}.window;
  unsigned radix_bits = 8;
  unsigned slices = 1;     ///< A onesweep tile passes through shared memory in this many parts, and so may be larger.
  unsigned blocks = 2048;  ///< The most blocks of a kernel in which each walks through many tiles.
  access_method load = access_method::warp_vectors;
  access_method value_load = access_method::warp_vectors;
  access_method flag_load = access_method::warp_vectors;
  access_method store = access_method::warp_vectors;
  block_scan_algorithm scan = block_scan_algorithm::default_algorithm;
  look_back_ordering ordering = look_back_ordering::relaxed;
  block_radix_rank_algorithm rank = block_radix_rank_algorithm::default_algorithm;

  constexpr unsigned tile_items() const { return threads * items; }
  constexpr unsigned slice_items() const { return (items + slices - 1) / slices; }
  constexpr std::size_t tiles_per_launch() const { return std::max<std::size_t>(1, size_limit / tile_items()); }

  consteval bool is_valid() const {
    return threads > 0 && threads <= max_block_threads && items > 0 && resident_blocks > 0 && size_limit > 0 &&
           window > 0 && slices > 0 && blocks > 0;
  }

  /// Whole waves stay whole for as long as there are several.
  consteval tuning halved(unsigned wave_size) const {
    tuning half = *this;
    (items > 1 ? half.items : half.threads) /= 2;
    if (items == 1 && half.threads > wave_size) half.threads -= half.threads % wave_size;
    return half;
  }
};

}  // namespace detail

/// In the library's tables, a target's rows ascend, and each also serves narrower items. The sm_90 rows are timed at
/// 2^28 items (docs/performance.md). All AMD rows are untimed: they are chosen by occupancy (docs/amd.md)
/// and not to spill, which on wave 64 means that the items' masks fit the scalar registers.
struct tuning_row {
  target gpu;
  std::size_t item_bytes;
  detail::tuning tuned;
};

namespace detail {

/// A target without rows takes those of the first AMD target of its width. Items wider than the last row's keep that
/// row's bytes a thread.
constexpr tuning look_up(std::span<const tuning_row> rows, target gpu, std::size_t item_bytes) {
  if (std::ranges::find(rows, gpu, &tuning_row::gpu) == rows.end()) {
    gpu = describe(gpu).wave_size == 64 ? target::gfx90a : target::gfx1030;
  }
  tuning scaled;
  for (const tuning_row& row : rows) {
    if (row.gpu != gpu) continue;
    if (item_bytes <= row.item_bytes) return row.tuned;
    scaled = {.threads = row.tuned.threads,
              .items = std::max(1U, static_cast<unsigned>(row.tuned.items * row.item_bytes / item_bytes)),
              .window = row.tuned.window,
              .slices = row.tuned.slices,
              .blocks = row.tuned.blocks};
  }
  return scaled;
}

}  // namespace detail
}  // namespace lanewise
