#include <lanewise/block/load.hpp>
#include <lanewise/block/radix_sort.hpp>
#include <lanewise/core/iterators.hpp>
#include <lanewise/properties/suite.hpp>

#include <cstring>

#include "properties/block/tile.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/keys.hpp"

namespace lanewise::properties {
namespace {

using rank = block_radix_rank_algorithm;

template <class Key>
std::vector<Key> typed(const std::vector<oracle::raw_key>& keys) {
  std::vector<Key> items(keys.size());
  for (std::size_t index = 0; index < keys.size(); ++index) std::memcpy(&items[index], &keys[index], sizeof(Key));
  return items;
}

template <class Key, class Tile, unsigned RadixBits, rank Method>
struct rank_kernel {
  const Key* input;
  radix_digit<Key> digit;
  std::uint16_t* ranks;
  unsigned* counts;
  unsigned* starts;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ rank_scratch<Block, RadixBits, Method> scratch;
    const auto keys = lanewise::load<Tile::count, rank_arrangement<Method>>(block, input, valid_items{valid.count});
    valid.visit([&](auto extent) {
      const auto ranked = lanewise::radix_rank(block, keys, digit, scratch, extent);
      show_hand(block, ranked.ranks, ranks);
      show_hand(block, ranked.counts, counts);
      show_hand(block, ranked.starts, starts);
    });
  }
};

template <class Key, class Shape, unsigned Count, unsigned RadixBits, rank Method>
void ranks(trial& current) {
  using Tile = tile<Shape, Count, rank_arrangement<Method>>;
  const drawn_extent valid = Tile::draw_extent(current);
  const auto begin_bit = static_cast<unsigned>(current.number("begin_bit", key_bits<Key> - RadixBits));
  const auto bits = RadixBits - static_cast<unsigned>(current.count("unused_bits", RadixBits, {RadixBits}));
  const oracle::sort_request request{key_type_of<Key>.format, begin_bit, begin_bit + bits, current.flag("descending")};
  const distribution shape = draw_distribution(current);
  const std::vector<oracle::raw_key> keys = make_keys(key_type_of<Key>, shape, current.seed("data"), valid.count);
  const device_array<Key> input(typed<Key>(keys));
  const device_array<std::uint16_t> found(Tile::capacity);
  const device_array<unsigned> counts((1U << RadixBits) + Tile::threads);
  const device_array<unsigned> starts((1U << RadixBits) + Tile::threads);

  launch<Shape>(current.wave_size(), 1,
                rank_kernel<Key, Tile, RadixBits, Method>{input.data(),
                                                          {begin_bit, bits, order_for<Key>(request).direction},
                                                          found.data(),
                                                          counts.data(),
                                                          starts.data(),
                                                          valid});

  std::vector<std::uint16_t> expected(keys.size());
  std::uint16_t next = 0;
  for (const std::size_t index : oracle::sorted_indices(keys, 0, keys.size(), request)) expected[index] = next++;
  expect_hands(Tile::hands(current.wave_size()), expected, found.read());
  std::vector<unsigned> expected_counts(1U << RadixBits);
  std::vector<unsigned> expected_starts(1U << RadixBits);
  for (const oracle::raw_key key : keys) {
    const auto digit = static_cast<std::size_t>(oracle::compared_part(key, request));
    ++expected_counts[digit];
    for (std::size_t larger = digit + 1; larger < expected_starts.size(); ++larger) ++expected_starts[larger];
  }
  expect_items("counts", expected_counts, counts.read());
  expect_items("starts", expected_starts, starts.read());
}

/// Each value is its key's position.
template <class Key, class Value, class Tile, class To, unsigned RadixBits, rank Method>
struct sort_kernel {
  const Key* input;
  radix_order<Key> order;
  Key* keys;
  unsigned* values;
  valid_items valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    using from = typename Tile::arrangement;
    __shared__ sort_scratch<Block, Key, Tile::count, Value, RadixBits, Method> scratch;
    const auto mine = lanewise::load<Tile::count, from>(block, input, valid);
    if constexpr (std::same_as<Value, no_value>) {
      show_hand(block, lanewise::radix_sort<To>(block, mine, scratch, order, valid), keys);
    } else {
      const auto positions = lanewise::load<Tile::count, from>(block, counting_iterator<unsigned>(0));
      const auto sorted = lanewise::radix_sort<To>(block, mine, positions, scratch, order, valid);
      show_hand(block, sorted.keys, keys);
      show_hand(block, sorted.values, values);
    }
  }
};

template <class Key, class Value, class Tile, class To, unsigned RadixBits, rank Method>
void sorts(trial& current) {
  const unsigned count = Tile::draw_extent(current).count;
  const oracle::sort_request request = draw_request(current, key_type_of<Key>);
  const distribution shape = draw_distribution(current);
  const std::vector<oracle::raw_key> raw = make_keys(key_type_of<Key>, shape, current.seed("data"), count);
  const std::vector<Key> items = typed<Key>(raw);
  const device_array<Key> input(items);
  const device_array<Key> keys(Tile::capacity);
  const device_array<unsigned> values(Tile::capacity);

  launch<typename Tile::block_shape>(current.wave_size(), 1,
                                     sort_kernel<Key, Value, Tile, To, RadixBits, Method>{
                                         input.data(), order_for<Key>(request), keys.data(), values.data(), {count}});

  std::vector<Key> expected_keys;
  std::vector<unsigned> expected_values;
  for (const std::size_t index : oracle::sorted_indices(raw, 0, count, request)) {
    expected_keys.push_back(items[index]);
    expected_values.push_back(static_cast<unsigned>(index));
  }
  const auto hands = tile<typename Tile::block_shape, Tile::count, To>::hands(current.wave_size());
  expect_hands(hands, expected_keys, keys.read());
  if (!std::same_as<Value, no_value>) expect_hands(hands, expected_values, values.read());
}

const suite registered{
    {"block/radix_rank/match_u32_128x5", ranks<std::uint32_t, shape<128>, 5, 8, rank::match>},
    {"block/radix_rank/basic_i8_65x3", ranks<std::int8_t, shape<65>, 3, 4, rank::basic>},
    {"block/radix_rank/memoize_f64_3x2x4", ranks<double, shape<3, 2>, 4, 5, rank::basic_memoize>},
    {"block/radix_sort/f32_pairs_blocked_to_striped_match",
     sorts<float, unsigned, tile<shape<32, 4>, 3>, striped, 8, rank::match>},
    {"block/radix_sort/i64_keys_striped_to_blocked_basic",
     sorts<std::int64_t, no_value, tile<shape<96>, 2, striped>, blocked, 4, rank::basic>},
};

}  // namespace
}  // namespace lanewise::properties
