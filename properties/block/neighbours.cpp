// Adjacent differences and shuffles: the primitives that hand an item to another thread.

#include <lanewise/block/adjacent_difference.hpp>
#include <lanewise/block/load.hpp>
#include <lanewise/block/shuffle.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/properties/suite.hpp>

#include "oracle/shuffles.hpp"
#include "oracle/tiles.hpp"
#include "properties/block/tile.hpp"
#include "properties/support/compared_keys.hpp"

namespace lanewise::properties {
namespace {

using T = numbered<12>;

/// Does not commute. Sets `*misused` for anything but an item and the one on the given side of it.
struct checked_difference {
  int side;
  unsigned* misused;

  LANEWISE_HOST_DEVICE T operator()(const T& own, const T& other) const {
    const bool beside = own.first() + static_cast<unsigned>(side) == other.first();
    if (!beside || label_of(own) == 0 || label_of(other) == 0) *misused = 1;
    return {other.first(), own.last() - other.last()};
  }
};

/// The tile lies between its two neighbours in the input.
template <class Tile>
struct difference_kernel {
  const T* input;
  T* output;
  checked_difference op;
  bool present;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ difference_scratch<Block, T> scratch;
    const valid_items held{valid.count};
    auto items = lanewise::load<Tile::count, typename Tile::arrangement>(block, input + 1, held);
    const optional_item<T> neighbour{input[op.side < 0 ? 0 : held.count + 1], present};
    valid.visit([&](auto extent) {
      items = op.side < 0 ? lanewise::subtract_left(block, items, op, scratch, neighbour, extent)
                          : lanewise::subtract_right(block, items, op, scratch, neighbour, extent);
    });
    lanewise::store(block, output, items, held);
  }
};

template <class Tile>
void subtracts(trial& current) {
  const drawn_extent valid = Tile::draw_extent(current);
  const int side = current.flag("right") ? 1 : -1;
  const bool present = current.flag("neighbours");
  const std::vector<T> items = distinct_values<T>(valid.count + 2);
  const device_array<T> input(items);
  const device_array<T> output(valid.count);
  const device_flag misused;

  launch<typename Tile::block_shape>(
      current.wave_size(), 1,
      difference_kernel<Tile>{input.data(), output.data(), {side, misused.data()}, present, valid});

  require(!misused.is_set(), "the operator was given something other than an item and its neighbour");
  const auto inner = [](const std::vector<T>& all) { return std::vector(all.begin() + 1, all.end() - 1); };
  const auto op = [](const T& own, const T& other) { return T(other.first(), own.last() - other.last()); };
  expect_output(
      "differences",
      present ? inner(oracle::with_neighbours(items, side, op)) : oracle::with_neighbours(inner(items), side, op),
      output);
}

using shuffle_tile = tile<shape<5, 7, 2>, 2>;

/// The block trades its threads' first items if there is a factor, and otherwise shifts the tile.
struct shuffle_kernel {
  const T* input;
  T* output;
  T* dropped;
  unsigned factor;
  bool up;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ shuffle_scratch<Block, T> scratch;
    if (factor > 0) {
      output[block.rank()] = lanewise::shuffle(block, input[block.rank()], block.rank() * factor % 83, scratch);
      return;
    }
    const auto items = lanewise::load<shuffle_tile::count>(block, input);
    const auto shifted = up ? lanewise::shift_up(block, items, scratch) : lanewise::shift_down(block, items, scratch);
    lanewise::store(block, output, shifted.items);
    dropped[block.rank()] = shifted.dropped;
  }
};

void shuffles(trial& current) {
  const auto factor = current.flag("shift") ? 0 : static_cast<unsigned>(current.number("factor", 81)) + 1;
  const bool up = current.flag("up");
  const std::vector<T> items = distinct_values<T>(factor > 0 ? shuffle_tile::threads : shuffle_tile::capacity);
  const device_array<T> input(items);
  const device_array<T> output(items.size());
  const device_array<T> dropped(shuffle_tile::threads);

  launch<shuffle_tile::block_shape>(current.wave_size(), 1,
                                    shuffle_kernel{input.data(), output.data(), dropped.data(), factor, up});

  const auto source = [&](std::size_t i) { return factor > 0 ? i * factor % 83 : up ? i - 1 : i + 1; };
  expect_output("items", oracle::shuffle(items, source), output);
  if (factor == 0) expect_output("dropped", std::vector(shuffle_tile::threads, up ? items.back() : items[0]), dropped);
}

const suite registered{
    {"block/adjacent_difference/numbered_12_warp_striped_67x4", subtracts<tile<shape<67>, 4, warp_striped<2>>>},
    {"block/shuffle/numbered_12_5x7x2x2", shuffles},
};

}  // namespace
}  // namespace lanewise::properties
