#pragma once

#include <lanewise/device/config.hpp>

#include <algorithm>
#include <array>

namespace lanewise::detail {

struct tuning_row {
  target gpu;
  std::size_t item_bytes;  ///< The widest item that the row serves. A target's rows ascend.
  tuning tuned;
};

// No AMD row has been timed. They are sized to compile without spills.

inline constexpr std::array scan_table{
    tuning_row{target::sm_90, 1, {.threads = 256, .items = 64}},
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 64}},
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 32}},
    tuning_row{target::sm_90, 8, {.threads = 256, .items = 16}},
    tuning_row{target::gfx90a, 2, {.threads = 256, .items = 32}},
    tuning_row{target::gfx90a, 4, {.threads = 256, .items = 16}},
    tuning_row{target::gfx1030, 2, {.threads = 256, .items = 32}},
    tuning_row{target::gfx1030, 4, {.threads = 256, .items = 16}},
};

inline constexpr std::array reduce_table{
    tuning_row{target::sm_90, 1, {.threads = 256, .items = 64}},
    tuning_row{target::sm_90, 4, {.threads = 256, .items = 32}},
    tuning_row{target::gfx90a, 4, {.threads = 256, .items = 16}},
    tuning_row{target::gfx1030, 4, {.threads = 256, .items = 16}},
};

inline constexpr std::array transform_table{
    tuning_row{target::sm_90, 2, {.threads = 256, .items = 16}},
    tuning_row{target::gfx90a, 2, {.threads = 256, .items = 16}},
    tuning_row{target::gfx1030, 2, {.threads = 256, .items = 16}},
};

/// A target without rows takes those of the first AMD target of its width. Items wider than the last row's keep that
/// row's bytes a thread.
template <std::size_t Rows>
constexpr tuning look_up(const std::array<tuning_row, Rows>& table, target gpu, std::size_t item_bytes) {
  if (std::ranges::find(table, gpu, &tuning_row::gpu) == table.end()) {
    gpu = describe(gpu).wave_size == 64 ? target::gfx90a : target::gfx1030;
  }
  tuning scaled;
  for (const tuning_row& row : table) {
    if (row.gpu != gpu) continue;
    if (item_bytes <= row.item_bytes) return row.tuned;
    scaled = {.items = std::max(1U, static_cast<unsigned>(row.tuned.items * row.item_bytes / item_bytes))};
  }
  return scaled;
}

}  // namespace lanewise::detail
