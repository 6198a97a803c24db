#pragma once

// Stable comparison sorts across a warp. Every member must call these, with the same extent.

#include <lanewise/core/key_value_pair.hpp>
#include <lanewise/warp/merge_rounds.hpp>

namespace lanewise {

/// Sorts one key a member, with no scratch. The member at rank r gets the r-th key.
template <warp_group Warp, item Key, comparison<Key> Compare, tile_extent Extent = whole_tile>
LANEWISE_DEVICE Key sort(Warp warp, const Key& key, Compare compare, Extent extent = {}) {
  if constexpr (detail::integer_order<Compare, Key>) {
    item_array<Key, 1> keys(key);
    detail::sort_integers<Compare>(warp, keys, detail::runs_from(extent, warp.rank(), 1));
    return keys[0];
  } else {
    return detail::sort_lanes(warp, key, compare, detail::count_of(extent, warp.size())).key;
  }
}

template <warp_group Warp, item Key, item Value, comparison<Key> Compare, tile_extent Extent = whole_tile>
LANEWISE_DEVICE key_value_pair<Key, Value> sort(Warp warp, const Key& key, const Value& value, Compare compare,
                                                Extent extent = {}) {
  const auto sorted = detail::sort_lanes(warp, key, compare, detail::count_of(extent, warp.size()));
  return {sorted.key, shuffle(warp, value, sorted.origin)};
}

/// Each warp needs its own. It may be used again after the warp's barrier.
template <warp_group Warp, item Key, unsigned Count, item Value = no_value>
using warp_merge_sort_scratch = detail::merge_sort_storage<Warp::max_size, Key, Count, Value>;

/// Sorts Count blocked pairs a member.
template <warp_group Warp, item Key, item Value, unsigned Count, comparison<Key> Compare,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE sorted_pairs<Key, Count, Value> merge_sort(Warp warp, const item_array<Key, Count>& keys,
                                                           const item_array<Value, Count>& values, Compare compare,
                                                           warp_merge_sort_scratch<Warp, Key, Count, Value>& scratch,
                                                           Extent extent = {}) {
  sorted_pairs<Key, Count, Value> pairs{keys, values};
  detail::sort_by_merging(warp, warp, warp.size(), pairs, compare, scratch, extent);
  return pairs;
}

/// Keys alone. The scratch of a sort of pairs will do too.
template <warp_group Warp, item Key, unsigned Count, comparison<Key> Compare, item Value,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<Key, Count> merge_sort(Warp warp, const item_array<Key, Count>& keys, Compare compare,
                                                  warp_merge_sort_scratch<Warp, Key, Count, Value>& scratch,
                                                  Extent extent = {}) {
  sorted_pairs<Key, Count, no_value> pairs{keys, {}};
  detail::sort_by_merging(warp, warp, warp.size(), pairs, compare, scratch, extent);
  return pairs.keys;
}

}  // namespace lanewise
