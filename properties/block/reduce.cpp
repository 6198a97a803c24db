#include <lanewise/block/load.hpp>
#include <lanewise/block/reduce.hpp>
#include <lanewise/properties/suite.hpp>

#include "properties/block/tile.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

template <class Algebra, class Tile>
struct reduce_kernel {
  using T = item_of<Algebra>;

  const T* input;
  T* totals;
  op_of<Algebra> op;
  drawn_extent valid;
  T* first_total;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ reduce_scratch<Block, T> scratch;
    const auto items = lanewise::load<Tile::count, typename Tile::arrangement>(block, input, valid_items{valid.count});
    valid.visit([&](auto extent) {
      if constexpr (Tile::count == 1) {
        totals[block.rank()] = lanewise::reduce(block, items[0], op, scratch, extent);
        block.sync();
        const T total = lanewise::reduce_to_first(block, items[0], op, scratch, extent);
        if (block.rank() == 0) *first_total = total;
      } else {
        totals[block.rank()] = lanewise::reduce(block, items, op, scratch, extent);
      }
    });
  }
};

template <class Algebra, class Tile>
void reduces(trial& current) {
  using T = item_of<Algebra>;
  const drawn_extent valid = Tile::draw_extent(current);
  const sequence<Algebra> data(current);
  const device_array<T> input(data.items(0, valid.count));
  const device_array<T> totals(Tile::threads);
  const device_array<T> first(1);

  launch<typename Tile::block_shape>(
      current.wave_size(), 1,
      reduce_kernel<Algebra, Tile>{input.data(), totals.data(), data.op(), valid, first.data()});

  data.check_operands();
  if (valid.count > 0) expect_items("total", std::vector(Tile::threads, data.total(0, valid.count)), totals.read());
  if (valid.count > 0 && Tile::count == 1)
    expect_items("thread 0's total", std::vector(1, data.total(0, valid.count)), first.read());
}

/// The block's type names 1,024 threads, and any number from the count of items up is launched.
void reduces_with_fewer_threads(trial& current) {
  using kernel = reduce_kernel<checked<8>, tile<shape<1024>, 1>>;
  const auto threads = static_cast<unsigned>(current.count("threads", 299, {current.wave_size()})) + 1;
  const auto idle = static_cast<unsigned>(current.count("idle", threads - 1, {current.wave_size()}));
  const sequence<checked<8>> data(current);
  const device_array<kernel::T> input(data.items(0, threads - idle));
  const device_array<kernel::T> totals(threads);
  const device_array<kernel::T> first(1);

  launch<shape<1024>>(current.wave_size(), 1,
                      kernel{input.data(), totals.data(), data.op(), {true, threads - idle}, first.data()}, threads);

  data.check_operands();
  expect_items("total", std::vector(threads, data.total(0, threads - idle)), totals.read());
  expect_items("thread 0's total", std::vector(1, data.total(0, threads - idle)), first.read());
}

const suite registered{
    {"block/reduce/checked_8_fewer_than_1024", reduces_with_fewer_threads},
    {"block/reduce/checked_8_1x3", reduces<checked<8>, tile<shape<1>, 3>>},
    {"block/reduce/checked_8_17x1", reduces<checked<8>, tile<shape<17>, 1>>},
    {"block/reduce/checked_8_warp_striped_65x6", reduces<checked<8>, tile<shape<65>, 6, warp_striped<2>>>},
    {"block/reduce/checked_68_8x4x3x2", reduces<checked<68>, tile<shape<8, 4, 3>, 2>>},
    {"block/reduce/f32_sum_16x16x4", reduces<float_sum<float>, tile<shape<16, 16>, 4>>},
    {"block/reduce/u32_sum_128x1", reduces<wrapping_sum<std::uint32_t>, tile<shape<128>, 1>>},
    {"block/reduce/checked_8_1024x1", reduces<checked<8>, tile<shape<1024>, 1>>},
};

}  // namespace
}  // namespace lanewise::properties
