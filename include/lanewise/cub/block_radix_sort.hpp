#pragma once

#include <lanewise/block/radix_sort.hpp>
#include <lanewise/cub/block_scan.hpp>

namespace lanewise::detail {

template <class Key, int Count, class Value>
struct radix_sort_needs {
  template <class Block>
  static constexpr bool matches = Block::threads % Block::wave_size == 0;

  /// Counters for 8 bits take 64 bytes a thread. A large block gets them only if its tile needs that much anyway.
  template <class Block>
  static constexpr unsigned radix_bits = !matches<Block>                                      ? 4
                                         : Block::threads <= 256 || sizeof(Key) * Count >= 64 ? 8
                                                                                              : 7;

  template <class Block, class Moved = std::conditional_t<std::same_as<Value, cub::NullType>, no_value, Value>>
  using scratch_for =
      sort_scratch<Block, Key, unsigned{Count}, Moved, radix_bits<Block>,
                   matches<Block> ? block_radix_rank_algorithm::match : block_radix_rank_algorithm::basic_memoize>;

  template <class Block>
  union scratch {
    scratch_for<Block, no_value> keys;
    scratch_for<Block> pairs;
  };
};

}  // namespace lanewise::detail

namespace lanewise::cub {

/// Stable sorts of blocked items. The four parameters after Value tune CUB's method, and have no effect here.
template <radix_key Key, int X, int Count, item Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm InnerScan = BLOCK_SCAN_WARP_SCANS, int BankSize = 1, int Y = 1, int Z = 1>
class BlockRadixSort : public detail::block_collective<
                           BlockRadixSort<Key, X, Count, Value, RadixBits, Memoize, InnerScan, BankSize, Y, Z>,
                           detail::radix_sort_needs<Key, Count, Value>, X, Y, Z> {
  using base = typename BlockRadixSort::block_collective;
  using block_type = typename base::block_type;
  static constexpr int bits = key_bits<Key>;

 public:
  using base::base;

  LANEWISE_DEVICE void Sort(Key (&keys)[Count], int begin_bit = 0, int end_bit = bits) {
    sort<blocked>(keys, order(sort_direction::ascending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void Sort(Key (&keys)[Count], Value (&values)[Count], int begin_bit = 0, int end_bit = bits) {
    sort<blocked>(keys, values, order(sort_direction::ascending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void SortDescending(Key (&keys)[Count], int begin_bit = 0, int end_bit = bits) {
    sort<blocked>(keys, order(sort_direction::descending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void SortDescending(Key (&keys)[Count], Value (&values)[Count], int begin_bit = 0,
                                      int end_bit = bits) {
    sort<blocked>(keys, values, order(sort_direction::descending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void SortBlockedToStriped(Key (&keys)[Count], int begin_bit = 0, int end_bit = bits) {
    sort<striped>(keys, order(sort_direction::ascending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void SortBlockedToStriped(Key (&keys)[Count], Value (&values)[Count], int begin_bit = 0,
                                            int end_bit = bits) {
    sort<striped>(keys, values, order(sort_direction::ascending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void SortDescendingBlockedToStriped(Key (&keys)[Count], int begin_bit = 0, int end_bit = bits) {
    sort<striped>(keys, order(sort_direction::descending, begin_bit, end_bit));
  }
  LANEWISE_DEVICE void SortDescendingBlockedToStriped(Key (&keys)[Count], Value (&values)[Count], int begin_bit = 0,
                                                      int end_bit = bits) {
    sort<striped>(keys, values, order(sort_direction::descending, begin_bit, end_bit));
  }

 private:
  LANEWISE_DEVICE static radix_order<Key> order(sort_direction direction, int begin_bit, int end_bit) {
    return {direction, static_cast<unsigned>(begin_bit), static_cast<unsigned>(end_bit)};
  }

  template <arrangement To>
  LANEWISE_DEVICE void sort(Key (&keys)[Count], const radix_order<Key>& by) {
    const block_type block;
    detail::to_array(block, lanewise::radix_sort<To>(block, detail::from_array(block, keys), this->scratch().keys, by),
                     keys);
  }

  template <arrangement To>
  LANEWISE_DEVICE void sort(Key (&keys)[Count], Value (&values)[Count], const radix_order<Key>& by) {
    if constexpr (std::same_as<Value, NullType>) {
      sort<To>(keys, by);
    } else {
      const block_type block;
      const auto sorted = lanewise::radix_sort<To>(block, detail::from_array(block, keys),
                                                   detail::from_array(block, values), this->scratch().pairs, by);
      detail::to_array(block, sorted.keys, keys);
      detail::to_array(block, sorted.values, values);
    }
  }
};

}  // namespace lanewise::cub
