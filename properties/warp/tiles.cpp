// What a warp does with a tile of its own: load, exchange, sort and store.

#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>
#include <lanewise/warp/load.hpp>
#include <lanewise/warp/sort.hpp>
#include <lanewise/warp/store.hpp>

#include "oracle/arrangements.hpp"
#include "properties/support/compared_keys.hpp"
#include "properties/warp/warps.hpp"

namespace lanewise::properties {
namespace {

using T = numbered<8>;
constexpr unsigned count = 4;

/// How many of a warp's `capacity` positions hold items.
unsigned filled(drawn_extent valid, unsigned capacity) { return std::min(valid.count, capacity); }

template <class Item>
std::vector<Item> part(const std::vector<Item>& items, unsigned first, unsigned size) {
  return {items.begin() + first, items.begin() + first + size};
}

enum class route : std::uint8_t { vectorized, transposed, scattered };

/// Copies each warp's tile, and shows what each member held on the way. A scatter reverses the tile.
template <unsigned Threads>
struct copy_kernel {
  const T* input;
  T* output;
  T* held;
  route taken;
  drawn_extent valid;

  template <class Warp>
  LANEWISE_DEVICE void operator()(const Warp warp, unsigned thread) const {
    __shared__ warp_exchange_scratch<decltype(warp), T, count>
        scratches[(Threads + Warp::max_size - 1) / Warp::max_size];
    auto& scratch = scratches[thread / Warp::max_size];
    const unsigned first = (thread - warp.rank()) * count;
    const auto show = [&](const auto& items) {
      for (unsigned i = 0; i < count; ++i) held[(thread * count) + i] = items[i];
    };
    valid.visit([&](auto extent) {
      if (taken == route::vectorized) {
        const auto items = lanewise::load_vectorized<count, warp_striped<2>>(warp, input + first, extent);
        show(items);
        lanewise::store_vectorized(warp, output + first, items, extent);
        return;
      }
      auto items = lanewise::load_transposed(warp, input + first, scratch, extent);
      warp.sync();  // The load has read the scratch before it is written again.
      if (taken == route::transposed) {
        show(items);
        lanewise::store_transposed(warp, output + first, items, scratch, extent);
        return;
      }
      const unsigned last = detail::count_of(extent, warp.size() * count) - 1 - (warp.rank() * count);
      const item_array<unsigned, count> ranks{last, last - 1, last - 2, last - 3};
      const auto reversed = lanewise::scatter<striped>(warp, items, ranks, scratch, extent);
      show(reversed);
      lanewise::store(warp, output + first, reversed, extent);
    });
  }
};

template <unsigned Size>
void copies(trial& current) {
  constexpr unsigned threads = warps<Size>::threads;
  const warps<Size> block(current);
  const drawn_extent valid = drawn_extent::draw(current, block.size() * count, count);
  const auto taken = static_cast<route>(current.number("route", 2));
  const std::vector<T> items = distinct_values<T>(threads * count);
  const device_array<T> input(items, draw_offset<T>(current, "input_offset"));
  const device_array<T> output(items.size(), draw_offset<T>(current, "output_offset"));
  const device_array<T> held(items.size());

  block.run(copy_kernel<threads>{input.data(), output.data(), held.data(), taken, valid});

  std::vector<T> expected(items.size(), detail::poison<T>());
  const std::vector<T> found_held = held.read();
  for (const auto warp : block.active()) {
    std::vector<T> tile = part(items, warp.first * count, filled(valid, warp.size * count));
    if (taken == route::scattered) std::ranges::reverse(tile);
    std::ranges::copy(tile, expected.begin() + (warp.first * count));
    std::size_t slot = warp.first * count;
    for (const auto& hand : oracle::deal(warp.size, count, taken == route::transposed ? 1 : warp.size,
                                         taken == route::vectorized ? 2 : 1)) {
      for (const std::size_t position : hand) {
        if (position < tile.size()) expect_item("held", slot, tile[position], found_held[slot]);
        ++slot;
      }
    }
  }
  expect_output("output", expected, output);
}

/// Sorts one key a member by shuffles, or `count` of them by merging. With `lighter`, values follow the keys.
template <class Key, class Compare, unsigned Threads>
struct sort_kernel {
  static constexpr bool pairs = std::same_as<Compare, lighter>;

  Key* keys;
  std::uint64_t* values;
  Compare compare;
  bool merges;
  bool with_values;
  drawn_extent valid;

  template <class Warp>
  LANEWISE_DEVICE void operator()(Warp warp, unsigned thread) const {
    __shared__ warp_merge_sort_scratch<Warp, Key, count, std::uint64_t>
        scratches[(Threads + Warp::max_size - 1) / Warp::max_size];
    auto& scratch = scratches[thread / Warp::max_size];
    const unsigned first = (thread - warp.rank()) * count;
    const valid_items held{valid.count};
    if (merges) {
      sorted_pairs<Key, count, std::uint64_t> tile{lanewise::load<count>(warp, keys + first, held),
                                                   lanewise::load<count>(warp, values + first, held)};
      valid.visit([&](auto extent) {
        if constexpr (pairs) {
          tile = lanewise::merge_sort(warp, tile.keys, tile.values, compare, scratch, extent);
        } else {
          tile.keys = lanewise::merge_sort(warp, tile.keys, compare, scratch, extent);
        }
      });
      lanewise::store(warp, keys + first, tile.keys, held);
      lanewise::store(warp, values + first, tile.values, held);
      return;
    }
    key_value_pair<Key, std::uint64_t> mine{lanewise::load<1>(warp, keys + first, held)[0],
                                            values[first + warp.rank()]};
    if (with_values) {
      mine = lanewise::sort(warp, mine.key, mine.value, compare, held);
    } else {
      valid.visit([&](auto extent) { mine.key = lanewise::sort(warp, mine.key, compare, extent); });
    }
    lanewise::store(warp, keys + first, item_array<Key, 1>(mine.key), held);
    values[first + warp.rank()] = mine.value;
  }
};

template <class Key, class Compare, unsigned Size>
void sorts(trial& current) {
  using kernel = sort_kernel<Key, Compare, warps<Size>::threads>;
  const warps<Size> block(current);
  const bool merges = current.flag("merge");
  const bool with_values = merges ? kernel::pairs : current.flag("values");
  const unsigned each = merges ? count : 1;
  const drawn_extent valid = drawn_extent::draw(current, block.size() * each, each);
  const compared_keys data(current);
  const std::vector<Key> keys = data.make<Key>(warps<Size>::threads * count);
  const std::vector<std::uint64_t> values = distinct_values<std::uint64_t>(keys.size());
  const device_array<Key> sorted_keys(keys);
  const device_array<std::uint64_t> sorted_values(values);

  block.run(kernel{sorted_keys.data(), sorted_values.data(), data.compare<Compare>(), merges, with_values, valid});

  data.check_operands();
  const std::vector<Key> found_keys = sorted_keys.read();
  const std::vector<std::uint64_t> found_values = sorted_values.read();
  for (const auto warp : block.active()) {
    const unsigned first = warp.first * count;
    const unsigned size = filled(valid, warp.size * each);
    const std::vector<unsigned> order = compared_keys::order<Compare>(part(keys, first, size));
    expect_items("keys", oracle::gather(part(keys, first, size), order), found_keys, first);
    if (with_values) expect_items("values", oracle::gather(part(values, first, size), order), found_values, first);
  }
}

const suite registered{
    {"warp/load_store/numbered_8_in_8", copies<8>},
    {"warp/load_store/numbered_8_in_ragged_wave", copies<ragged>},
    {"warp/sort/numbered_8_in_8", sorts<T, lighter, 8>},
    {"warp/sort/numbered_8_in_ragged_wave", sorts<T, lighter, ragged>},
    {"warp/sort/u16_in_16", sorts<std::uint16_t, less<>, 16>},
};

}  // namespace
}  // namespace lanewise::properties
