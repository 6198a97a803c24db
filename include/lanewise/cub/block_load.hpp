#pragma once

#include <lanewise/block/load.hpp>
#include <lanewise/cub/block_exchange.hpp>

namespace lanewise::cub {

enum BlockLoadAlgorithm : std::uint8_t {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};

/// Gives blocked items, or striped ones by BLOCK_LOAD_STRIPED. Places past `valid_items` get the default, or are kept.
template <item T, int X, int Count, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
class BlockLoad
    : public detail::block_collective<BlockLoad<T, X, Count, Algorithm, Y, Z>,
                                      std::conditional_t<(Algorithm >= BLOCK_LOAD_TRANSPOSE),
                                                         detail::exchange_needs<T, Count>, detail::needs_nothing>,
                                      X, Y, Z> {
  using base = typename BlockLoad::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  template <item_input In>
  LANEWISE_DEVICE void Load(In input, T (&items)[Count]) {
    load_tile(input, items, whole_tile{});
  }
  template <item_input In>
  LANEWISE_DEVICE void Load(In input, T (&items)[Count], int valid_items) {
    load_tile(input, items, detail::first_items(valid_items));
  }
  template <item_input In, detail::converts_to<T> Default>
  LANEWISE_DEVICE void Load(In input, T (&items)[Count], int valid_items, Default otherwise) {
    detail::fill_array(items, otherwise);
    Load(input, items, valid_items);
  }

 private:
  template <class In, tile_extent Extent>
  LANEWISE_DEVICE void load_tile(In input, T* items, Extent extent) {
    const block_type block;
    constexpr unsigned count = Count;
    if constexpr (Algorithm == BLOCK_LOAD_DIRECT) {
      detail::to_array(block, lanewise::load<count>(block, input, extent), items, extent);
    } else if constexpr (Algorithm == BLOCK_LOAD_STRIPED) {
      detail::to_array(block, lanewise::load<count, striped>(block, input, extent), items, extent);
    } else if constexpr (Algorithm == BLOCK_LOAD_VECTORIZE) {
      detail::to_array(block, lanewise::load_vectorized<count>(block, input, extent), items, extent);
    } else {
      using via = std::conditional_t<Algorithm == BLOCK_LOAD_TRANSPOSE, striped, warp_striped<>>;
      const auto convert = [](const detail::value_t<In>& value) { return static_cast<T>(value); };
      const auto read = lanewise::transform(block, lanewise::load<count, via>(block, input, extent), convert, extent);
      detail::to_array(block, detail::rearranged<blocked>(block, read, this->scratch(), extent), items, extent);
    }
  }
};

}  // namespace lanewise::cub
