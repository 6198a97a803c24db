#pragma once

// Stable sorts of one tile. Every thread must call these, with the same order and extent. They take items in any
// arrangement, at least cost in the rank method's own, and return them in arrangement To. The scratch may be used
// again after a barrier.

#include <lanewise/block/exchange.hpp>
#include <lanewise/block/radix_rank.hpp>
#include <lanewise/lane/pairs.hpp>

namespace lanewise {

namespace detail {

template <block_group Block, radix_key Key, unsigned Count, item Value, unsigned RadixBits,
          block_radix_rank_algorithm Algorithm>
union sort_storage {
  rank_scratch<Block, RadixBits, Algorithm> rank;
  exchange_scratch<Block, Key, Count> keys;
  exchange_scratch<Block, Value, Count> values;
};

}  // namespace detail

/// Keys and values take turns in the same memory as the rank's counters.
template <block_group Block, radix_key Key, unsigned Count, item Value = no_value, unsigned RadixBits = 8,
          block_radix_rank_algorithm Algorithm = block_radix_rank_algorithm::default_algorithm>
using sort_scratch = detail::sort_storage<std::remove_const_t<Block>, Key, Count, Value, RadixBits, Algorithm>;

namespace detail {

/// Moves a tile to its ranks, once the scratch's last use is over.
template <arrangement To, block_group Block, class Key, class Value, unsigned Count, arrangement From, class Ranks,
          class Scratch, tile_extent Extent>
LANEWISE_DEVICE sorted_pairs<Key, Count, Value, To> move_pairs(Block block,
                                                               const sorted_pairs<Key, Count, Value, From>& pairs,
                                                               const Ranks& ranks, Scratch& scratch, Extent extent) {
  sorted_pairs<Key, Count, Value, To> moved;
  moved.keys = lanewise::scatter<To>(block, pairs.keys, ranks, scratch.keys, extent);
  if constexpr (has_values<Value>) {
    block.sync();  // The keys are read before the values take their place.
    moved.values = lanewise::scatter<To>(block, pairs.values, ranks, scratch.values, extent);
  }
  return moved;
}

template <arrangement To, block_group Block, class Key, class Value, unsigned Count, arrangement From,
          unsigned RadixBits, block_radix_rank_algorithm Algorithm, tile_extent Extent>
LANEWISE_DEVICE sorted_pairs<Key, Count, Value, To> sort_block(
    Block block, const sorted_pairs<Key, Count, Value, From>& given, const radix_order<Key>& order,
    sort_scratch<Block, Key, Count, Value, RadixBits, Algorithm>& scratch, Extent extent) {
  using ranked_as = rank_arrangement<Algorithm>;
  if constexpr (!std::same_as<From, ranked_as>) {
    const auto arranged = move_pairs<ranked_as>(block, given, positions_of(block, given.keys), scratch, extent);
    block.sync();  // The tile is read before the counters take its place.
    return sort_block<To>(block, arranged, order, scratch, extent);
  } else {
    sorted_pairs<Key, Count, Value, From> pairs = given;
    // An empty bit range makes one pass, in which all digits are equal.
    const bool empty = order.begin_bit == order.end_bit;
    for (unsigned pass = 0;; ++pass) {
      const radix_digit<Key> digit = empty ? radix_digit<Key>(0, 0) : digit_of_pass(order, RadixBits, pass);
      const auto ranks = lanewise::radix_rank(block, pairs.keys, digit, scratch.rank, extent).ranks;
      block.sync();  // The counters are read before the keys take their place.
      if (pass + 1 >= pass_count(order, RadixBits)) return move_pairs<To>(block, pairs, ranks, scratch, extent);
      pairs = move_pairs<From>(block, pairs, ranks, scratch, extent);
      block.sync();  // The tile is read before the counters take its place.
    }
  }
}

}  // namespace detail

template <arrangement To = blocked, block_group Block, radix_key Key, unsigned Count, arrangement From,
          unsigned RadixBits, block_radix_rank_algorithm Algorithm, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<Key, Count, To> radix_sort(
    Block block, const item_array<Key, Count, From>& keys,
    sort_scratch<Block, Key, Count, no_value, RadixBits, Algorithm>& scratch, const radix_order<Key>& order = {},
    Extent extent = {}) {
  return detail::sort_block<To>(block, sorted_pairs<Key, Count, no_value, From>{keys, {}}, order, scratch, extent).keys;
}

template <arrangement To = blocked, block_group Block, radix_key Key, item Value, unsigned Count, arrangement From,
          unsigned RadixBits, block_radix_rank_algorithm Algorithm, tile_extent Extent = whole_tile>
LANEWISE_DEVICE sorted_pairs<Key, Count, Value, To> radix_sort(
    Block block, const item_array<Key, Count, From>& keys, const item_array<Value, Count, From>& values,
    sort_scratch<Block, Key, Count, Value, RadixBits, Algorithm>& scratch, const radix_order<Key>& order = {},
    Extent extent = {}) {
  return detail::sort_block<To>(block, sorted_pairs<Key, Count, Value, From>{keys, values}, order, scratch, extent);
}

}  // namespace lanewise
