#include <lanewise/block/exchange.hpp>
#include <lanewise/block/load.hpp>
#include <lanewise/properties/suite.hpp>

#include <utility>

#include "oracle/shuffles.hpp"
#include "properties/block/tile.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

/// Scatters by `ranks`, or without them only exchanges.
template <class T, class Tile, class To>
struct exchange_kernel {
  const T* input;
  const unsigned* ranks;
  T* held;
  bool scatters;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    using from = typename Tile::arrangement;
    __shared__ exchange_scratch<Block, T, Tile::count> scratch;
    const auto items = lanewise::load<Tile::count, from>(block, input, valid_items{valid.count});
    const auto my_ranks = lanewise::load<Tile::count, from>(block, ranks, valid_items{valid.count});
    valid.visit([&](auto extent) {
      show_hand(block,
                scatters ? lanewise::scatter<To>(block, items, my_ranks, scratch, extent)
                         : lanewise::exchange<To>(block, items, scratch, extent),
                held);
    });
  }
};

std::vector<unsigned> permutation(std::uint64_t seed, unsigned size) {
  std::vector<unsigned> ranks(size);
  for (unsigned index = 0; index < size; ++index) {
    ranks[index] = index;
    std::swap(ranks[index], ranks[noise(seed, index) % (index + 1)]);
  }
  return ranks;
}

template <class Algebra, class Tile, class To>
void exchanges(trial& current) {
  using T = item_of<Algebra>;
  const drawn_extent valid = Tile::draw_extent(current);
  const bool scatters = current.flag("scatter");
  const std::vector<T> items = sequence<Algebra>(current).items(0, valid.count);
  const std::vector<unsigned> ranks = permutation(current.seed("ranks"), valid.count);
  const device_array<T> input(items);
  const device_array<unsigned> input_ranks(ranks);
  const device_array<T> held(Tile::capacity);

  launch<typename Tile::block_shape>(
      current.wave_size(), 1,
      exchange_kernel<T, Tile, To>{input.data(), input_ranks.data(), held.data(), scatters, valid});

  expect_hands(tile<typename Tile::block_shape, Tile::count, To>::hands(current.wave_size()),
               scatters ? oracle::scatter(items, ranks) : items, held.read());
}

using u32 = wrapping_sum<std::uint32_t>;

const suite registered{
    {"block/exchange/blocked_to_striped_u32_256x4", exchanges<u32, tile<shape<256>, 4>, striped>},
    {"block/exchange/blocked_to_warp_striped_3_bytes_65x6", exchanges<checked<3>, tile<shape<65>, 6>, warp_striped<2>>},
    {"block/exchange/striped_to_blocked_u32_1x3", exchanges<u32, tile<shape<1>, 3, striped>, blocked>},
    {"block/exchange/striped_to_warp_striped_u32_8x4x3x5",
     exchanges<u32, tile<shape<8, 4, 3>, 5, striped>, warp_striped<>>},
    {"block/exchange/warp_striped_to_blocked_512_bytes_17x2",
     exchanges<checked<512>, tile<shape<17>, 2, warp_striped<>>, blocked>},
    {"block/exchange/warp_striped_to_striped_u32_1024x2",
     exchanges<u32, tile<shape<1024>, 2, warp_striped<>>, striped>},
};

}  // namespace
}  // namespace lanewise::properties
