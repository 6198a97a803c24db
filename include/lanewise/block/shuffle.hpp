#pragma once

// Passes items between threads. Every thread of the block must call these. The scratch may be used again after a
// barrier.

#include <lanewise/block/group.hpp>
#include <lanewise/lane/items.hpp>

namespace lanewise {
namespace detail {

template <block_group Block, item T>
struct shuffle_storage {
  slots<T, Block::threads> offered;
};

}  // namespace detail

template <block_group Block, item T>
using shuffle_scratch = detail::shuffle_storage<std::remove_const_t<Block>, T>;

/// The value of the thread at `source_rank`, or the caller's own if there is none.
template <block_group Block, item T>
LANEWISE_DEVICE T shuffle(Block block, const T& value, unsigned source_rank, shuffle_scratch<Block, T>& scratch) {
  scratch.offered.at[block.rank()] = value;
  block.sync();  // Every value is written before any is read.
  return source_rank < Block::threads ? scratch.offered.at[source_rank] : value;
}

/// `dropped` is the item that left the tile. Every thread gets it.
template <item T, unsigned Count>
struct shifted_items {
  item_array<T, Count> items;
  T dropped;
};

/// Moves each blocked item to the next position. The first position keeps its item.
template <block_group Block, item T, unsigned Count>
LANEWISE_DEVICE shifted_items<T, Count> shift_up(Block block, const item_array<T, Count>& items,
                                                 shuffle_scratch<Block, T>& scratch) {
  const T below = lanewise::shuffle(block, items[Count - 1], block.rank() - 1, scratch);
  shifted_items<T, Count> shifted{items, scratch.offered.at[Block::threads - 1]};
  if (block.rank() > 0) shifted.items[0] = below;
  LANEWISE_UNROLL
  for (unsigned i = 1; i != Count; ++i) shifted.items[i] = items[i - 1];
  return shifted;
}

/// Moves each blocked item to the previous position. The last position keeps its item.
template <block_group Block, item T, unsigned Count>
LANEWISE_DEVICE shifted_items<T, Count> shift_down(Block block, const item_array<T, Count>& items,
                                                   shuffle_scratch<Block, T>& scratch) {
  const T above = lanewise::shuffle(block, items[0], block.rank() + 1, scratch);
  shifted_items<T, Count> shifted{items, scratch.offered.at[0]};
  if (block.rank() + 1 < Block::threads) shifted.items[Count - 1] = above;
  LANEWISE_UNROLL
  for (unsigned i = 1; i != Count; ++i) shifted.items[i - 1] = items[i];
  return shifted;
}

}  // namespace lanewise
