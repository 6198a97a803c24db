#pragma once

// Every thread of the block must call these. The scratch may be used again after a barrier.

#include <lanewise/block/layout.hpp>

namespace lanewise {

namespace detail {

template <block_group Block, item T, unsigned Count>
class exchange_storage {
  /// One spare item after every 128 bytes keeps a blocked access off a single bank.
  static constexpr unsigned padded(unsigned position) {
    constexpr unsigned bank_row_bytes = 128;
    if constexpr (sizeof(T) <= sizeof(std::uint64_t)) {
      return position + (position / (bank_row_bytes / unsigned{sizeof(T)}));
    } else {
      return position;
    }
  }

 public:
  LANEWISE_DEVICE T& at(unsigned position) { return tile_.at[padded(position)]; }
  /// The same memory as a plain array.
  LANEWISE_DEVICE T* unpadded() { return tile_.at; }

 private:
  slots<T, padded((Block::threads * Count) - 1) + 1> tile_;
};

}  // namespace detail

/// Shared memory for one tile of Count items a thread.
template <block_group Block, item T, unsigned Count>
using exchange_scratch = detail::exchange_storage<std::remove_const_t<Block>, T, Count>;

/// Moves each item within the extent to the position that its rank gives, and returns the tile in arrangement To.
/// Those items' ranks must be a permutation of the extent's positions.
template <arrangement To, block_group Block, item T, std::integral Rank, unsigned Count, arrangement From,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> scatter(Block block, const item_array<T, Count, From>& items,
                                                 const item_array<Rank, Count, From>& ranks,
                                                 exchange_scratch<Block, T, Count>& scratch, Extent extent = {}) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (detail::holds(extent, position_of(block, items, i))) {
      scratch.at(static_cast<unsigned>(ranks[i])) = items[i];
    }
  }
  block.sync();  // The tile is whole before anyone reads it.
  item_array<T, Count, To> moved;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const unsigned position = detail::layout<Block, Count, To>::position(block, i);
    moved[i] = detail::holds(extent, position) ? scratch.at(position) : detail::blank<T>();
  }
  return moved;
}

/// The same tile in arrangement To.
template <arrangement To, block_group Block, item T, unsigned Count, arrangement From, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> exchange(Block block, const item_array<T, Count, From>& items,
                                                  exchange_scratch<Block, T, Count>& scratch, Extent extent = {}) {
  return lanewise::scatter<To>(block, items, detail::positions_of(block, items), scratch, extent);
}

}  // namespace lanewise
