#include <lanewise/block/load.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/properties/suite.hpp>

#include "properties/block/tile.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

struct direct {};
struct vectorized {};
template <class Via>
struct transposed {
  using via = Via;
};

template <class T, class Tile, class Method>
struct copy_kernel {
  const T* input;
  T* held;
  T* output;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    valid.visit([&](auto extent) { this->copy(block, extent); });
  }

  template <class Block, class Extent>
  LANEWISE_DEVICE void copy(Block block, Extent extent) const {
    if constexpr (std::same_as<Method, direct>) {
      const auto items = lanewise::load<Tile::count, typename Tile::arrangement>(block, input, extent);
      show_hand(block, items, held);
      lanewise::store(block, output, items, extent);
    } else if constexpr (std::same_as<Method, vectorized>) {
      const auto items = lanewise::load_vectorized<Tile::count, typename Tile::arrangement>(block, input, extent);
      show_hand(block, items, held);
      lanewise::store_vectorized(block, output, items, extent);
    } else {
      __shared__ exchange_scratch<Block, T, Tile::count> scratch;
      const auto items = lanewise::load_transposed<typename Method::via>(block, input, scratch, extent);
      show_hand(block, items, held);
      block.sync();  // The load has read the scratch before the store writes it.
      lanewise::store_transposed<typename Method::via>(block, output, items, scratch, extent);
    }
  }
};

template <class Algebra, class Tile, class Method>
void copies(trial& current) {
  using T = item_of<Algebra>;
  const drawn_extent valid = Tile::draw_extent(current);
  const std::vector<T> items = sequence<Algebra>(current).items(0, valid.count);
  const device_array<T> input(items, draw_offset<T>(current, "input_offset"));
  const device_array<T> held(Tile::capacity);
  const device_array<T> output(Tile::capacity, draw_offset<T>(current, "output_offset"));

  launch<typename Tile::block_shape>(current.wave_size(), 1,
                                     copy_kernel<T, Tile, Method>{input.data(), held.data(), output.data(), valid});

  expect_hands(Tile::hands(current.wave_size()), items, held.read());
  expect_output("output", items, output);
}

using u8 = wrapping_sum<std::uint8_t>;
using u32 = wrapping_sum<std::uint32_t>;

const suite registered{
    {"block/load_store/blocked_u32_1x5", copies<u32, tile<shape<1>, 5>, direct>},
    {"block/load_store/striped_3_bytes_5x4x3x3", copies<checked<3>, tile<shape<5, 4, 3>, 3, striped>, direct>},
    {"block/load_store/warp_striped_u32_65x4", copies<u32, tile<shape<65>, 4, warp_striped<>>, direct>},
    {"block/load_store/vectorized_u8_96x16", copies<u8, tile<shape<96>, 16>, vectorized>},
    {"block/load_store/vectorized_u8_17x3", copies<u8, tile<shape<17>, 3>, vectorized>},
    {"block/load_store/vectorized_3_bytes_17x8", copies<checked<3>, tile<shape<17>, 8>, vectorized>},
    {"block/load_store/vectorized_warp_striped_u32_1024x8",
     copies<u32, tile<shape<1024>, 8, warp_striped<4>>, vectorized>},
    {"block/load_store/vectorized_striped_512_bytes_17x2",
     copies<checked<512>, tile<shape<17>, 2, striped>, vectorized>},
    {"block/load_store/transposed_u32_32x8x7", copies<u32, tile<shape<32, 8>, 7>, transposed<striped>>},
    {"block/load_store/warp_transposed_12_bytes_96x4",
     copies<checked<12>, tile<shape<96>, 4>, transposed<warp_striped<>>>},
};

}  // namespace
}  // namespace lanewise::properties
