#pragma once

#include <lanewise/block/store.hpp>
#include <lanewise/cub/block_exchange.hpp>

namespace lanewise::cub {

enum BlockStoreAlgorithm : std::uint8_t {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};

/// Takes blocked items, or striped ones by BLOCK_STORE_STRIPED.
template <item T, int X, int Count, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
class BlockStore
    : public detail::block_collective<BlockStore<T, X, Count, Algorithm, Y, Z>,
                                      std::conditional_t<(Algorithm >= BLOCK_STORE_TRANSPOSE),
                                                         detail::exchange_needs<T, Count>, detail::needs_nothing>,
                                      X, Y, Z> {
  using base = typename BlockStore::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  template <item_output<T> Out>
  LANEWISE_DEVICE void Store(Out output, const T (&items)[Count]) {
    store_tile(output, items, whole_tile{});
  }
  template <item_output<T> Out>
  LANEWISE_DEVICE void Store(Out output, const T (&items)[Count], int valid_items) {
    store_tile(output, items, detail::first_items(valid_items));
  }

 private:
  template <class Out, tile_extent Extent>
  LANEWISE_DEVICE void store_tile(Out output, const T (&array)[Count], Extent extent) {
    const block_type block;
    using given = std::conditional_t<Algorithm == BLOCK_STORE_STRIPED, striped, blocked>;
    const auto items = detail::from_array<given>(block, array, extent);
    if constexpr (Algorithm == BLOCK_STORE_VECTORIZE) {
      lanewise::store_vectorized(block, output, items, extent);
    } else if constexpr (Algorithm < BLOCK_STORE_TRANSPOSE) {
      lanewise::store(block, output, items, extent);
    } else {
      using via = std::conditional_t<Algorithm == BLOCK_STORE_TRANSPOSE, striped, warp_striped<>>;
      lanewise::store(block, output, detail::rearranged<via>(block, items, this->scratch(), extent), extent);
    }
  }
};

}  // namespace lanewise::cub
