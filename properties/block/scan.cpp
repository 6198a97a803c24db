#include <lanewise/block/load.hpp>
#include <lanewise/block/scan.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/properties/suite.hpp>

#include "properties/block/tile.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

enum class kind : std::uint8_t { inclusive, exclusive };
enum class start : std::uint8_t { none, initial, source, absent_source };

/// The second tile reuses the first one's scratch.
constexpr unsigned rounds = 2;

/// Each round scans the `valid.count` items that follow its initial value, and has its own stretch of each output.
template <class Algebra>
struct scan_arguments {
  using T = item_of<Algebra>;

  const T* input;
  T* output;
  T* totals;
  T* source_totals;
  unsigned* source_calls;
  op_of<Algebra> op;
  drawn_extent valid;
};

template <class Algebra, class Tile, kind Kind, start Start, block_scan_algorithm Algorithm>
struct scan_kernel : scan_arguments<Algebra> {
  using T = item_of<Algebra>;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ scan_scratch<Block, T, Algorithm> scratch;
    const valid_items held{this->valid.count};
    for (unsigned round = 0; round < rounds; ++round) {
      const T* const initial = this->input + round * held.count;
      const unsigned slot = round * Tile::threads + block.rank();
      auto items = lanewise::load<Tile::count, typename Tile::arrangement>(block, initial + 1, held);
      this->valid.visit([&](auto extent) {
        this->totals[slot] = this->scan(block, items, scratch, this->starting(block, *initial, slot), extent);
      });
      lanewise::store(block, this->output + round * held.count, items, held);
      block.sync();  // This round has read the scratch before the next one writes it.
    }
  }

  template <class Block>
  LANEWISE_DEVICE auto starting(Block block, const T& initial, unsigned slot) const {
    if constexpr (Start == start::none) {
      return no_prefix{};
    } else if constexpr (Start == start::initial) {
      return initial;
    } else {
      // Only lane 0's answer is right.
      return [this, block, initial, slot](const T& total) {
        this->source_totals[slot] = total;
        ++this->source_calls[slot];
        if constexpr (Start == start::source) {
          return block.rank() == 0 ? initial : total;
        } else {
          return optional_item<T>{initial, block.rank() != 0};
        }
      };
    }
  }

  /// Scans in place and returns the total, in the one-item form where that applies.
  template <class Block, class Items, class Scratch, class Starting, class Extent>
  LANEWISE_DEVICE T scan(Block block, Items& items, Scratch& scratch, const Starting& from, Extent extent) const {
    const auto scanned = [&](const auto& held) {
      if constexpr (Kind == kind::inclusive) {
        return lanewise::inclusive_scan(block, held, this->op, scratch, from, extent);
      } else {
        return lanewise::exclusive_scan(block, held, this->op, scratch, from, extent);
      }
    };
    if constexpr (Tile::count == 1) {
      const scanned_item<T> result = scanned(items[0]);
      items[0] = result.item;
      return result.total;
    } else {
      const auto result = scanned(items);
      items = result.items;
      return result.total;
    }
  }
};

template <class Algebra>
void check_scan(trial& current, unsigned threads, drawn_extent valid, kind scanned, start from,
                void (*run)(unsigned wave_size, const scan_arguments<Algebra>&)) {
  using T = item_of<Algebra>;
  const unsigned count = valid.count;
  const sequence<Algebra> data(current);
  const device_array<T> input(data.items(0, rounds * count + 1));
  const device_array<T> output(rounds * count);
  const device_array<T> totals(rounds * threads);
  const device_array<T> source_totals(rounds * threads);
  const device_array<unsigned> source_calls{std::vector<unsigned>(rounds * threads)};

  run(current.wave_size(),
      {input.data(), output.data(), totals.data(), source_totals.data(), source_calls.data(), data.op(), valid});

  data.check_operands();
  const bool calls_source = count > 0 && (from == start::source || from == start::absent_source);
  const unsigned callers = calls_source ? std::min(threads, current.wave_size()) : 0;
  std::vector<unsigned> calls(threads);
  std::fill_n(calls.begin(), callers, 1);
  for (unsigned round = 0; round < rounds; ++round) {
    expect_items("source calls", calls, source_calls.read(), round * threads);
    if (count == 0) continue;
    const unsigned first = round * count + 1;
    const auto expected = scanned == kind::exclusive                        ? data.exclusive(first, count)
                          : from == start::initial || from == start::source ? data.inclusive_with_initial(first, count)
                                                                            : data.inclusive(first, count);
    expect_items("output", expected, output.read(), round * count);
    expect_items("total", std::vector(threads, data.total(first, count)), totals.read(), round * threads);
    expect_items("source's total", std::vector(callers, data.total(first, count)), source_totals.read(),
                 round * threads);
  }
}

template <class Algebra, class Tile, kind Kind, start Start,
          block_scan_algorithm Algorithm = block_scan_algorithm::using_warp_scan>
void scans(trial& current) {
  check_scan<Algebra>(current, Tile::threads, Tile::draw_extent(current), Kind, Start,
                      [](unsigned wave_size, const scan_arguments<Algebra>& arguments) {
                        launch<typename Tile::block_shape>(
                            wave_size, 1, scan_kernel<Algebra, Tile, Kind, Start, Algorithm>{arguments});
                      });
}

constexpr auto raking = block_scan_algorithm::reduce_then_scan;
constexpr auto inclusive = kind::inclusive;
constexpr auto exclusive = kind::exclusive;

const suite registered{
    {"block/scan/inclusive_checked_8_1x3", scans<checked<8>, tile<shape<1>, 3>, inclusive, start::none>},
    {"block/scan/inclusive_checked_8_1024x1", scans<checked<8>, tile<shape<1024>, 1>, inclusive, start::none>},
    {"block/scan/inclusive_initial_checked_8_17x2", scans<checked<8>, tile<shape<17>, 2>, inclusive, start::initial>},
    {"block/scan/inclusive_source_f32_sum_16x16x4",
     scans<float_sum<float>, tile<shape<16, 16>, 4>, inclusive, start::source>},
    {"block/scan/inclusive_absent_source_checked_8_warp_striped_96x3",
     scans<checked<8>, tile<shape<96>, 3, warp_striped<>>, inclusive, start::absent_source>},
    {"block/scan/exclusive_initial_checked_68_5x5x3x1",
     scans<checked<68>, tile<shape<5, 5, 3>, 1>, exclusive, start::initial>},
    {"block/scan/exclusive_source_checked_8_warp_striped_65x6",
     scans<checked<8>, tile<shape<65>, 6, warp_striped<2>>, exclusive, start::source>},
    {"block/scan/raking_inclusive_checked_8_65x3",
     scans<checked<8>, tile<shape<65>, 3>, inclusive, start::none, raking>},
    {"block/scan/raking_inclusive_source_checked_8_17x1",
     scans<checked<8>, tile<shape<17>, 1>, inclusive, start::source, raking>},
    {"block/scan/raking_exclusive_initial_checked_8_32x32x2",
     scans<checked<8>, tile<shape<32, 32>, 2>, exclusive, start::initial, raking>},
    {"block/scan/raking_exclusive_source_checked_8_1x1",
     scans<checked<8>, tile<shape<1>, 1>, exclusive, start::source, raking>},
    {"block/scan/raking_exclusive_source_checked_8_96x4",
     scans<checked<8>, tile<shape<96>, 4>, exclusive, start::source, raking>},
};

}  // namespace
}  // namespace lanewise::properties
