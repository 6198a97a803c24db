#pragma once

// Stable comparison sorts of one tile of blocked items. Every thread must call these, with the same extent. The
// scratch may be used again after a barrier.

#include <lanewise/block/group.hpp>
#include <lanewise/warp/merge_rounds.hpp>

namespace lanewise {

/// Room for a tile of keys or of values, whichever are larger.
template <block_group Block, item Key, unsigned Count, item Value = no_value>
using merge_sort_scratch = detail::merge_sort_storage<Block::threads, Key, Count, Value>;

template <block_group Block, item Key, item Value, unsigned Count, comparison<Key> Compare,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE sorted_pairs<Key, Count, Value> merge_sort(Block block, const item_array<Key, Count>& keys,
                                                           const item_array<Value, Count>& values, Compare compare,
                                                           merge_sort_scratch<Block, Key, Count, Value>& scratch,
                                                           Extent extent = {}) {
  sorted_pairs<Key, Count, Value> pairs{keys, values};
  detail::sort_by_merging(block, block.wave(), Block::threads, pairs, compare, scratch, extent);
  return pairs;
}

/// Keys alone. The scratch of a sort of pairs will do too.
template <block_group Block, item Key, unsigned Count, comparison<Key> Compare, item Value,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<Key, Count> merge_sort(Block block, const item_array<Key, Count>& keys, Compare compare,
                                                  merge_sort_scratch<Block, Key, Count, Value>& scratch,
                                                  Extent extent = {}) {
  sorted_pairs<Key, Count, no_value> pairs{keys, {}};
  detail::sort_by_merging(block, block.wave(), Block::threads, pairs, compare, scratch, extent);
  return pairs.keys;
}

}  // namespace lanewise
