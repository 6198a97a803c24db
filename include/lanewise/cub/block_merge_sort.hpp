#pragma once

#include <lanewise/block/merge_sort.hpp>
#include <lanewise/cub/collective.hpp>

namespace lanewise::detail {

template <class Key, int Count, class Value>
struct merge_sort_needs {
  template <class Block>
  using scratch = merge_sort_scratch<Block, Key, unsigned{Count},
                                     std::conditional_t<std::same_as<Value, cub::NullType>, no_value, Value>>;
};

}  // namespace lanewise::detail

namespace lanewise::cub {

/// Stable sorts of blocked items. Keys past `valid_items` become `otherwise`.
template <item Key, int X, int Count, item Value = NullType, int Y = 1, int Z = 1>
class BlockMergeSort : public detail::block_collective<BlockMergeSort<Key, X, Count, Value, Y, Z>,
                                                       detail::merge_sort_needs<Key, Count, Value>, X, Y, Z> {
  using base = typename BlockMergeSort::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  LANEWISE_DEVICE unsigned get_linear_tid() const { return block_type{}.rank(); }

  template <comparison<Key> Compare>
  LANEWISE_DEVICE void Sort(Key (&keys)[Count], Compare compare) {
    sort(keys, compare, whole_tile{});
  }
  template <comparison<Key> Compare>
  LANEWISE_DEVICE void Sort(Key (&keys)[Count], Value (&values)[Count], Compare compare) {
    sort(keys, values, compare, whole_tile{});
  }
  template <comparison<Key> Compare>
  LANEWISE_DEVICE void Sort(Key (&keys)[Count], Compare compare, int valid_items, Key otherwise) {
    sort(keys, compare, pad(keys, valid_items, otherwise));
  }
  template <comparison<Key> Compare, bool IsLastTile = true>
  LANEWISE_DEVICE void Sort(Key (&keys)[Count], Value (&values)[Count], Compare compare, int valid_items,
                            Key otherwise) {
    sort(keys, values, compare, pad(keys, valid_items, otherwise));
  }

  template <comparison<Key> Compare>
  LANEWISE_DEVICE void StableSort(Key (&keys)[Count], Compare compare) {
    sort(keys, compare, whole_tile{});
  }
  template <comparison<Key> Compare>
  LANEWISE_DEVICE void StableSort(Key (&keys)[Count], Value (&values)[Count], Compare compare) {
    sort(keys, values, compare, whole_tile{});
  }
  template <comparison<Key> Compare>
  LANEWISE_DEVICE void StableSort(Key (&keys)[Count], Compare compare, int valid_items, Key otherwise) {
    sort(keys, compare, pad(keys, valid_items, otherwise));
  }
  template <comparison<Key> Compare, bool IsLastTile = true>
  LANEWISE_DEVICE void StableSort(Key (&keys)[Count], Value (&values)[Count], Compare compare, int valid_items,
                                  Key otherwise) {
    sort(keys, values, compare, pad(keys, valid_items, otherwise));
  }

 private:
  LANEWISE_DEVICE valid_items pad(Key (&keys)[Count], int valid, const Key& otherwise) const {
    LANEWISE_UNROLL
    for (int i = 0; i < Count; ++i) {
      if ((static_cast<int>(get_linear_tid()) * Count) + i >= valid) keys[i] = otherwise;
    }
    return detail::first_items(valid);
  }

  template <class Compare, tile_extent Extent>
  LANEWISE_DEVICE void sort(Key (&keys)[Count], Compare compare, Extent extent) {
    const block_type block;
    block.sync();  // CUB's sort waits before it writes its storage, and callers rely on that.
    const auto sorted = lanewise::merge_sort(block, detail::from_array(block, keys), compare, this->scratch(), extent);
    detail::to_array(block, sorted, keys, extent);
  }

  template <class Compare, tile_extent Extent>
  LANEWISE_DEVICE void sort(Key (&keys)[Count], Value (&values)[Count], Compare compare, Extent extent) {
    if constexpr (std::same_as<Value, NullType>) {
      sort(keys, compare, extent);
    } else {
      const block_type block;
      block.sync();  // As for keys alone.
      const auto sorted =
          lanewise::merge_sort(block, detail::from_array(block, keys), detail::from_array(block, values, extent),
                               compare, this->scratch(), extent);
      detail::to_array(block, sorted.keys, keys, extent);
      detail::to_array(block, sorted.values, values, extent);
    }
  }
};

}  // namespace lanewise::cub
