#pragma once

// The data-parallel primitive (DPP) encodings that warp scans use on AMD. The AMD back end emits them, and the
// simulator decodes the same values.

#include <lanewise/core/requirements.hpp>

namespace lanewise::detail {

/// DPP moves data within and between rows of this many lanes.
inline constexpr unsigned row_size = 16;

struct dpp_move {
  unsigned control;
  unsigned row_mask = 0xf;   ///< Rows whose lanes are written.
  unsigned bank_mask = 0xf;  ///< Groups of four lanes, in every row, that are written.
};

/// row_shr:distance, on every AMD target.
constexpr dpp_move dpp_row_shift(unsigned distance) { return {.control = 0x110 + distance}; }

/// row_bcast:15 into rows 1 and 3, or row_bcast:31 into rows 2 and 3. RDNA has neither.
constexpr dpp_move dpp_row_carry(unsigned span) {
  return span == row_size ? dpp_move{.control = 0x142, .row_mask = 0xa} : dpp_move{.control = 0x143, .row_mask = 0xc};
}

}  // namespace lanewise::detail
