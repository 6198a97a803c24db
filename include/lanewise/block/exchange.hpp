#pragma once

// Every thread of the block must call these. The scratch may be used again after a barrier.

#include <lanewise/block/layout.hpp>

namespace lanewise {
namespace detail {

/// One spare item after every 128 bytes keeps a blocked access off a single bank.
constexpr unsigned padded_position(unsigned position, std::size_t item_bytes) {
  constexpr std::size_t bank_row_bytes = 128;
  return item_bytes <= sizeof(std::uint64_t)
             ? position + (position / static_cast<unsigned>(bank_row_bytes / item_bytes))
             : position;
}

constexpr unsigned exchange_slots(unsigned tile_items, std::size_t item_bytes) {
  return padded_position(tile_items - 1, item_bytes) + 1;
}

}  // namespace detail

/// Shared memory for one tile of Count items a thread.
template <block_group Block, item T, unsigned Count>
struct exchange_scratch {
  detail::slots<T, detail::exchange_slots(Block::threads* Count, sizeof(T))> detail_tile;
};

/// Moves each item within the extent to the position that its rank gives, and returns the tile in arrangement To.
/// Those items' ranks must be a permutation of the extent's positions.
template <arrangement To, block_group Block, item T, std::integral Rank, unsigned Count, arrangement From,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> scatter(Block block, const item_array<T, Count, From>& items,
                                                 const item_array<Rank, Count, From>& ranks,
                                                 exchange_scratch<Block, T, Count>& scratch, Extent extent = {}) {
  T* const tile = scratch.detail_tile.at;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (detail::holds(extent, position_of(block, items, i))) {
      tile[detail::padded_position(static_cast<unsigned>(ranks[i]), sizeof(T))] = items[i];
    }
  }
  block.sync();  // The tile is whole before anyone reads it.
  item_array<T, Count, To> moved;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned position = detail::layout<Block, Count, To>::position(block, i);
    moved[i] =
        detail::holds(extent, position) ? tile[detail::padded_position(position, sizeof(T))] : detail::blank<T>();
  }
  return moved;
}

/// The same tile in arrangement To.
template <arrangement To, block_group Block, item T, unsigned Count, arrangement From, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> exchange(Block block, const item_array<T, Count, From>& items,
                                                  exchange_scratch<Block, T, Count>& scratch, Extent extent = {}) {
  item_array<unsigned, Count, From> positions;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) positions[i] = position_of(block, items, i);
  return lanewise::scatter<To>(block, items, positions, scratch, extent);
}

}  // namespace lanewise
