// Histograms, which count items, and run-length decoding, which makes items of counts.

#include <lanewise/block/histogram.hpp>
#include <lanewise/block/load.hpp>
#include <lanewise/block/run_length_decode.hpp>
#include <lanewise/block/store.hpp>
#include <lanewise/properties/suite.hpp>

#include "oracle/tiles.hpp"
#include "properties/block/tile.hpp"
#include "properties/support/compared_keys.hpp"

namespace lanewise::properties {
namespace {

using counted_tile = tile<shape<75>, 3>;
constexpr unsigned most_bins = 200;

/// Each block counts the same tile: by itself in shared memory, and with the others in `sums`.
struct histogram_kernel {
  const std::int16_t* input;
  unsigned bins;
  int* counts;
  std::uint64_t* sums;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ int own[most_bins];
    const auto items = lanewise::load<counted_tile::count, striped>(block, input, valid_items{valid.count});
    valid.visit([&](auto extent) { lanewise::histogram(block, items, +own, bins, extent); });
    for (unsigned bin = block.rank(); bin < bins; bin += Block::threads) counts[(blockIdx.x * bins) + bin] = own[bin];
    lanewise::add_to_histogram<memory_scope::device>(block, items, sums, bins, valid_items{valid.count});
  }
};

void counts_bins(trial& current) {
  const drawn_extent valid = counted_tile::draw_extent(current);
  const auto bins = static_cast<unsigned>(current.count("bins", most_bins, {counted_tile::threads}));
  // Two values at each end name no bin.
  std::vector<std::int16_t> items = current.items<std::int16_t>("data", valid.count, bins + 3);
  for (std::int16_t& item : items) item = static_cast<std::int16_t>(item - 2);
  const device_array<std::int16_t> input(items);
  const device_array<int> counts(2 * bins);
  const device_array<std::uint64_t> sums{std::vector<std::uint64_t>(bins)};

  launch<counted_tile::block_shape>(current.wave_size(), 2,
                                    histogram_kernel{input.data(), bins, counts.data(), sums.data(), valid});

  for (const unsigned first : {0U, bins}) {
    expect_items("counts", oracle::bin_counts<int>(items, bins), counts.read(), first);
  }
  std::vector<std::int16_t> twice = items;
  twice.insert(twice.end(), items.begin(), items.end());
  expect_items("sums", oracle::bin_counts<std::uint64_t>(twice, bins), sums.read());
}

/// Decodes all that follows `skipped`, a tile at a time.
struct decode_kernel {
  static constexpr unsigned count = 4;

  const numbered<8>* values;
  const std::uint8_t* lengths;
  unsigned skipped;
  numbered<8>* items;
  unsigned* offsets;
  unsigned* sizes;
  drawn_extent valid;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block block) const {
    __shared__ run_length_scratch<Block, numbered<8>, counted_tile::count> scratch;
    const auto my_values = lanewise::load<counted_tile::count>(block, values, valid_items{valid.count});
    const auto my_lengths = lanewise::load<counted_tile::count>(block, lengths, valid_items{valid.count});
    shared_runs<numbered<8>, unsigned> runs{};
    valid.visit([&](auto extent) { runs = lanewise::share_runs(block, my_values, my_lengths, scratch, extent); });
    sizes[block.rank()] = runs.size;
    for (unsigned first = skipped; first <= runs.size; first += Block::threads * count) {
      const auto decoded = lanewise::run_length_decode<count>(block, runs, first);
      lanewise::store(block, items + first, decoded.items, valid_items{runs.size - first});
      lanewise::store(block, offsets + first, decoded.offsets, valid_items{runs.size - first});
    }
  }
};

void decodes(trial& current) {
  const drawn_extent valid = counted_tile::draw_extent(current);
  const pattern filled(current, "filled", valid.count, counted_tile::capacity);
  const std::uint64_t seed = current.seed("data");
  const std::uint64_t longest = current.number("longest", 12) + 1;
  std::vector<std::uint8_t> lengths(valid.count);
  for (unsigned run = 0; run < valid.count; ++run) {
    if (filled.picks(seed, run)) lengths[run] = static_cast<std::uint8_t>((noise(seed + 1, run) % longest) + 1);
  }
  oracle::decoded_runs expected = oracle::decode_runs(lengths);
  const auto size = static_cast<unsigned>(expected.runs.size());
  const auto skipped = static_cast<unsigned>(current.number("skipped", std::min(size, 9U)));
  const std::vector<numbered<8>> values = distinct_values<numbered<8>>(valid.count);
  const device_array<numbered<8>> input(values);
  const device_array<std::uint8_t> input_lengths(lengths);
  const device_array<numbered<8>> items(size);
  const device_array<unsigned> offsets(size);
  const device_array<unsigned> sizes(counted_tile::threads);

  launch<counted_tile::block_shape>(
      current.wave_size(), 1,
      decode_kernel{input.data(), input_lengths.data(), skipped, items.data(), offsets.data(), sizes.data(), valid});

  expect_output("size", std::vector(counted_tile::threads, size), sizes);
  const auto rest = [&](const std::vector<unsigned>& all) { return std::vector(all.begin() + skipped, all.end()); };
  expect_items("items", oracle::gather(values, rest(expected.runs)), items.read(), skipped);
  expect_items("offsets", rest(expected.offsets), offsets.read(), skipped);
}

const suite registered{
    {"block/histogram/i16_75x3", counts_bins},
    {"block/run_length_decode/numbered_8_75x3", decodes},
};

}  // namespace
}  // namespace lanewise::properties
