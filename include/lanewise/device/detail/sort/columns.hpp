#pragma once

// A sort moves two columns, keys and values, in step. Without values the second is absent and costs nothing.

#include <lanewise/block/load.hpp>
#include <lanewise/block/radix_sort.hpp>
#include <lanewise/block/store.hpp>

namespace lanewise::detail {

inline constexpr std::size_t column_alignment = 256;

template <class Keys, class Values>
struct columns {
  using key_type = value_t<Keys>;
  using value_type = value_t<Values>;

  Keys keys;
  Values values;

  LANEWISE_HOST_DEVICE columns from(std::size_t offset) const {
    return {detail::advanced(keys, offset), has_values<value_type> ? detail::advanced(values, offset) : values};
  }
};

/// The columns of a call that has keys alone.
template <class Keys>
columns<Keys, no_value*> keys_alone(Keys keys) {
  return {keys, nullptr};
}

template <class Keys, class Values>
columns<Keys, Values> with_values(Keys keys, Values values) {
  return {keys, values};
}

template <class Key, class Value>
using source_columns = columns<const Key*, const Value*>;

template <class Key, class Value>
using target_columns = columns<Key*, Value*>;

template <class Source, class Target>
struct sort_ends {
  Source source;
  Target target;
};

template <class Key, class Value>
using array_ends = sort_ends<source_columns<Key, Value>, target_columns<Key, Value>>;

/// Pass 0 reads `input` and writes `first`; later passes go back and forth between `first` and `second`. The input
/// may be `second`, but not `first`.
template <class Key, class Value>
struct sort_buffers {
  source_columns<Key, Value> input;
  target_columns<Key, Value> first;
  target_columns<Key, Value> second;

  LANEWISE_HOST_DEVICE target_columns<Key, Value> target(unsigned pass) const { return pass % 2 == 0 ? first : second; }
  LANEWISE_HOST_DEVICE source_columns<Key, Value> source(unsigned pass) const {
    return pass == 0 ? input : source_columns<Key, Value>{target(pass - 1).keys, target(pass - 1).values};
  }
  LANEWISE_HOST_DEVICE sort_buffers from(std::size_t offset) const {
    return {input.from(offset), first.from(offset), second.from(offset)};
  }
};

/// Sorts one tile from `source` to `target`, which may be the same. The scratch may be used again after a barrier.
template <block_group Block, class Source, class Target, class Key, class Value, unsigned Count, unsigned RadixBits,
          block_radix_rank_algorithm Algorithm>
LANEWISE_DEVICE void sort_tile(Block block, const Source& source, const Target& target, const radix_order<Key>& order,
                               sort_scratch<Block, Key, Count, Value, RadixBits, Algorithm>& scratch,
                               valid_items extent) {
  using ranked_as = rank_arrangement<Algorithm>;
  sorted_pairs<Key, Count, Value, ranked_as> pairs;
  pairs.keys = lanewise::load<Count, ranked_as>(block, source.keys, extent);
  if constexpr (has_values<Value>) pairs.values = lanewise::load<Count, ranked_as>(block, source.values, extent);
  pairs = sort_block<ranked_as>(block, pairs, order, scratch, extent);
  lanewise::store(block, target.keys, pairs.keys, extent);
  if constexpr (has_values<Value>) lanewise::store(block, target.values, pairs.values, extent);
}

}  // namespace lanewise::detail
