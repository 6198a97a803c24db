#pragma once

#include <lanewise/device/config.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace lanewise::detail {

struct tuning_row {
  target gpu;
  std::size_t item_bytes;  ///< The widest item that the row serves. A target's rows ascend.
  tuning tuned;
};

// The sm_90 figures are for 2^28 items on an H100 (docs/performance.md). All AMD rows are untimed: they are chosen by
// occupancy (docs/amd.md) and not to spill, which on wave 64 means that the items' masks fit the scalar registers.

// clang-format off
inline constexpr std::array scan_table{
    tuning_row{target::sm_90, 1, {.threads = 256, .items = 64, .resident_blocks = 4, .prefetch_tiles = 128}},  // 0.80 of copy
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 5, .prefetch_tiles = 128}},  // 0.88 of copy
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 36, .resident_blocks = 4, .prefetch_tiles = 48}},   // 0.98 of copy
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4, .prefetch_tiles = 48}},   // 0.97 of copy
    tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
    tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
};

// An exclusive scan takes more registers for each item, and would spill with the inclusive scan's 4-byte row.
inline constexpr std::array exclusive_scan_table{
    tuning_row{target::sm_90, 1, {.threads = 256, .items = 64, .resident_blocks = 4, .prefetch_tiles = 128}},  // untimed
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 5, .prefetch_tiles = 128}},  // untimed
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 32, .resident_blocks = 4, .prefetch_tiles = 48}},   // 0.97 of copy
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4, .prefetch_tiles = 48}},   // untimed
    tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
    tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
};

// Fewer, larger tiles shorten the walk that the deterministic look-back makes twice.
inline constexpr std::array deterministic_scan_table{
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 4, .prefetch_tiles = 128}},  // untimed
    tuning_row{target::sm_90, 4, {.threads = 512, .items = 32, .resident_blocks = 2, .prefetch_tiles = 24}},   // 0.97 of copy
    tuning_row{target::sm_90, 8, {.threads = 512, .items = 16, .resident_blocks = 2, .prefetch_tiles = 24}},   // untimed
    tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
    tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
};

inline constexpr std::array reduce_table{
    tuning_row{target::sm_90, 1, {.threads = 128, .items = 32, .resident_blocks = 16}},
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 16, .resident_blocks = 8}},  // 1.04 of copy
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4}},  // 1.05 of copy
    tuning_row{target::gfx90a, 4, {.threads = 256, .items = 16}},
    tuning_row{target::gfx1030, 4, {.threads = 256, .items = 16}},
};

// For select, unique and partition; figures are for select with half kept. An item of unique_by_key is a key and its
// value.
inline constexpr std::array split_table{
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 32, .resident_blocks = 5, .prefetch_tiles = 192}},  // 0.48 of copy for u8
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 32, .resident_blocks = 4, .prefetch_tiles = 48}},   // 0.92 of copy
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 16, .resident_blocks = 4, .prefetch_tiles = 48}},   // 0.93 of copy
    tuning_row{target::gfx90a, 1, {.threads = 256, .items = 16}},
    tuning_row{target::gfx90a, 4, {.threads = 256, .items = 8}},
    tuning_row{target::gfx90a, 8, {.threads = 256, .items = 6}},
    tuning_row{target::gfx1030, 1, {.threads = 256, .items = 16}},
    tuning_row{target::gfx1030, 4, {.threads = 256, .items = 12}},
};

inline constexpr std::array onesweep_table{
    tuning_row{target::sm_90, 4, {.threads = 384, .items = 28, .resident_blocks = 2, .prefetch_tiles = 64, .window = 2}},               // 1.39x CUB
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 32, .resident_blocks = 2, .prefetch_tiles = 32, .window = 4, .slices = 2}},  // 1.15x CUB
    tuning_row{target::gfx90a, 4, {.threads = 512, .items = 12, .window = 4}},
    tuning_row{target::gfx1030, 4, {.threads = 512, .items = 16, .window = 4}},
};

// From here on, an item is the wider of key and value.
inline constexpr std::array onesweep_pairs_table{
    tuning_row{target::sm_90, 4, {.threads = 512, .items = 32, .window = 4, .slices = 2}},                        // 1.08x CUB
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 36, .resident_blocks = 2, .window = 4, .slices = 2}},  // untimed
    tuning_row{target::gfx90a, 4, {.threads = 512, .items = 12, .window = 4}},
    tuning_row{target::gfx1030, 4, {.threads = 512, .items = 16, .window = 4}},
};

// For one block, and for the tiles that are merged.
inline constexpr std::array tile_sort_table{
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 4}},
    tuning_row{target::gfx90a, 8, {.threads = 512, .items = 3}},
    tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
};

/// The most tiles that are merged rather than sorted by onesweep.
inline constexpr std::size_t most_merged_tiles = 32;

inline constexpr std::array segment_sort_table{
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 20, .resident_blocks = 3}},
    tuning_row{target::gfx90a, 8, {.threads = 512, .items = 2}},
    tuning_row{target::gfx1030, 8, {.threads = 256, .items = 8}},
};
// clang-format on

inline constexpr std::array transform_table{
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 16}},
    tuning_row{target::gfx90a, 2, {.threads = 256, .items = 16}},
    tuning_row{target::gfx1030, 2, {.threads = 256, .items = 16}},
};

/// A target without rows takes those of the first AMD target of its width. Items wider than the last row's keep that
/// row's bytes a thread.
constexpr tuning look_up(std::span<const tuning_row> table, target gpu, std::size_t item_bytes) {
  if (std::ranges::find(table, gpu, &tuning_row::gpu) == table.end()) {
    gpu = describe(gpu).wave_size == 64 ? target::gfx90a : target::gfx1030;
  }
  tuning scaled;
  for (const tuning_row& row : table) {
    if (row.gpu != gpu) continue;
    if (item_bytes <= row.item_bytes) return row.tuned;
    scaled = {.threads = row.tuned.threads,
              .items = std::max(1U, static_cast<unsigned>(row.tuned.items * row.item_bytes / item_bytes)),
              .window = row.tuned.window,
              .slices = row.tuned.slices};
  }
  return scaled;
}

}  // namespace lanewise::detail
