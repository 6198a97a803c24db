#pragma once

// The kernels that the checks are measured on. Each block scans 256 items in shared memory, with 17 barriers.

#include <cstdint>

namespace bench {

inline constexpr unsigned tile_items = 256;
inline constexpr unsigned barriers = 17;

/// Scans each tile on its own.
template <class T>
void scan_tiles(const T* input, T* output, unsigned tiles);

/// Scans all tiles as one, by release/acquire look-back. `states` holds `tiles + 1` words of zero.
template <class T>
void scan_with_look_back(const T* input, T* output, std::uint64_t* states, unsigned tiles);

}  // namespace bench
