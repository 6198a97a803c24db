#pragma once

#include <lanewise/core/requirements.hpp>

#include <cstdint>

namespace lanewise::detail {

/// What the library tells a back end about its look-back, through `backend::note`.
enum class protocol_step : std::uint8_t {
  tile_claimed,
  publishing_aggregate,  ///< By the caller's next atomic stores.
  publishing_prefix,     ///< Likewise.
  look_back_begun,
  tile_found_empty,  ///< The tile is the one that the caller must wait for.
  look_back_done,    ///< It went back `depth` tiles, `window` at a time.
  grid_split,        ///< From the host: a size limit has made several launches of one grid. The tile is unused.
};

}  // namespace lanewise::detail
