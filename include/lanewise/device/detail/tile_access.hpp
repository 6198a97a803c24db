#pragma once

// How a tile's items are loaded and stored under a tuning.

#include <lanewise/block/load.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/device/detail/tuning.hpp>

#include <algorithm>
#include <numeric>

namespace lanewise::detail {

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

consteval bool is_vectorized(access_method method) {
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
