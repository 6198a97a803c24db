// Forms of calls that no family's variants take, and inputs on which other libraries have given wrong results.

#include <lanewise/lanewise.hpp>
#include <lanewise/properties/suite.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "oracle/scan.hpp"
#include "oracle/stable_order.hpp"
#include "properties/device/scripted_call.hpp"
#include "properties/support/algebras.hpp"
#include "properties/support/runtime.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::vector;

void made(hipError_t error) { expect_success(error, "making the call"); }

using indexed_float = key_value_pair<int, float>;

template <class Op>
indexed_float best_of(const vector<float>& items) {
  const device_array<float> input(items);
  const device_array<indexed_float> found(1);
  made(reduce<reduce_config<17, 8>>(make_arg_index_iterator<float*, int>(input.data()), found.data(), items.size(),
                                    Op{}));
  return found.read().front();
}

void arg_min_of_infinities(trial& /*current*/) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  expect_item("arg_min", 0, indexed_float(0, infinity), best_of<arg_min>(vector(300, infinity)));
}

void arg_min_takes_the_first(trial& current) {
  const auto items =
      current.items<float>("data", 1 + current.count("more_items", 700, {136}), 1 + current.number("values", 300));
  const auto least = std::ranges::min_element(items);
  expect_item("arg_min", 0, indexed_float(static_cast<int>(least - items.begin()), *least), best_of<arg_min>(items));
}

vector<unsigned> even_histogram(const vector<std::int8_t>& samples, unsigned bins, int lower, int upper) {
  const device_array<std::int8_t> input(samples);
  const device_array<unsigned> counts(bins);
  made(histogram_even<tiny_tiles>(input.data(), samples.size(), counts.data(), bins + 1, lower, upper));
  return counts.read();
}

void integer_bins_are_exact(trial& /*current*/) {
  expect_items("7 bins over [0, 12)", vector<unsigned>{0, 1, 0, 0, 0, 0, 0}, even_histogram({2}, 7, 0, 12));
  expect_items("4 bins over [-60, 64)", vector<unsigned>{1, 1, 1, 1}, even_histogram({-60, -1, 10, 63}, 4, -60, 64));
}

void bins_hold_their_lower_levels(trial& current) {
  const auto bins = static_cast<unsigned>(1 + current.number("more_bins", 100));
  const float width = std::ldexp(static_cast<float>(1 + current.number("width", 200)),
                                 static_cast<int>(current.number("scale", 2)) * 120 - 130);
  vector<float> levels;
  for (unsigned bin = 0; bin <= bins; ++bin) levels.push_back(static_cast<float>(bin) * width);
  const device_array<float> input(levels);
  const device_array<int> counts(bins);
  made(histogram_even<tiny_tiles>(input.data(), levels.size(), counts.data(), bins + 1, 0.0F, levels.back()));
  expect_items("histogram", vector(bins, 1), counts.read());
  require(histogram_even<tiny_tiles>(input.data(), 1, counts.data(), 2, 0.0F, HUGE_VALF) == hipErrorInvalidValue,
          "an infinite range was not refused");
}

void integers_are_not_rounded_to_float_levels(trial& /*current*/) {
  const device_array<uint32_t> input(vector<uint32_t>{(1U << 31U) - 1, UINT32_MAX});
  const device_array<int> counts(2);
  made(histogram_even<tiny_tiles>(input.data(), 2, counts.data(), 3, 0.0F, 0x1p32F));
  expect_items("histogram", vector{1, 1}, counts.read());
}

void merge_sort_puts_nans_last(trial& current) {
  vector<float> keys = current.items<float>("data", current.count("size", 200, {16}), 20);
  std::ranges::replace(keys, 7.0F, std::nanf(""));
  const auto numbers_first = [](float a, float b) { return std::isnan(b) ? !std::isnan(a) : a < b; };
  const device_array<float> sorted(keys);
  made(merge_sort<tiny_tiles>(sorted.data(), sorted.data(), keys.size()));
  expect_items("keys", oracle::gather(keys, oracle::stable_order(keys, numbers_first)), sorted.read());
}

/// One block counts more samples in one bin than half a word holds.
void common_bin_among_many(trial& /*current*/) {
  constexpr unsigned bins = 300;
  vector<std::int16_t> samples(70'000, 8);
  vector<unsigned> wanted(bins);
  for (size_t index = 0; index < samples.size(); index += 101) samples[index] = static_cast<std::int16_t>(index % bins);
  for (const std::int16_t sample : samples) ++wanted[static_cast<size_t>(sample)];
  const device_array<std::int16_t> input(samples);
  const device_array<unsigned> counts(bins);
  made(histogram_even<tile_config<8, 16, SIZE_MAX, 1, 1>>(input.data(), samples.size(), counts.data(), bins + 1, 0U,
                                                          bins));
  expect_items("histogram", wanted, counts.read());
}

void run_of_one_nan(trial& /*current*/) {
  const device_array<float> input(vector{std::nanf("")});
  const device_array<unsigned> results(2);
  made(run_length_encode<tiny_tiles>(input.data(), 1, discard_iterator(), results.data(), results.data() + 1));
  expect_items("length and count", vector<unsigned>{1, 1}, results.read());
}

struct wide_record {
  std::int16_t major;
  std::uint16_t unsorted;
  float minor;
  std::int32_t least;
};

struct record_fields {
  LANEWISE_HOST_DEVICE tuple<std::int16_t&, float&, std::int32_t&> operator()(wide_record& key) const {
    return {key.major, key.minor, key.least};
  }
};

void sorts_by_fields(trial& current) {
  using onesweep = radix_sort_config<8, 2, 4, block_radix_rank_algorithm::basic, radix_sort_path::onesweep>;
  const uint64_t seed = current.seed("data");
  const auto records = made_by<wide_record>(
      [](uint64_t drawn, size_t index) {
        const uint64_t bits = noise(drawn, index);
        return wide_record{static_cast<std::int16_t>(static_cast<int>(bits % 3) - 1), static_cast<std::uint16_t>(index),
                           static_cast<float>((bits >> 8U) % 3) - 1, static_cast<std::int32_t>((bits >> 16U) % 3) - 1};
      },
      seed, current.count("size", 60, {16}));
  const auto descending = [](const wide_record& a, const wide_record& b) {
    return std::tie(a.major, a.minor, a.least) > std::tie(b.major, b.minor, b.least);
  };
  const auto sorted = oracle::gather(records, oracle::stable_order(records, descending));

  const device_array<wide_record> input(records);
  const device_array<wide_record> output(records.size());
  made(radix_sort_keys_desc<onesweep>(input.data(), output.data(), records.size(), record_fields{}));
  expect_output("keys", sorted, output);
  double_buffer buffer(input.data(), output.data());
  made(radix_sort_keys_desc<onesweep>(buffer, records.size(), record_fields{}, 4, 80));
  made(hipStreamSynchronize(nullptr));
  const auto coarsely = [&](wide_record a, wide_record b) {
    a.least >>= 4;
    b.least >>= 4;
    return descending(a, b);
  };
  expect_items("buffered keys", oracle::gather(records, oracle::stable_order(records, coarsely)),
               (buffer.current() == input.data() ? input : output).read());
}

void inclusive_scan_from_an_initial_value(trial& current) {
  using algebra = composition<uint32_t>;
  const auto items = made_by<uint32_t>(algebra::make, current.seed("data"), current.count("size", 100, {16}));
  const device_array<uint32_t> input(items);
  const device_array<uint32_t> output(items.size());
  made(inclusive_scan<scan_config<8, 2>>(input.data(), output.data(), 0x12345U, items.size(), compose<uint32_t>{}));
  expect_output("output", oracle::inclusive_scan(items, 0x12345U, algebra::combine), output);
}

struct triple_in_place {
  LANEWISE_HOST_DEVICE void operator()(uint32_t& item) const { item *= 3; }
};

struct digits_of {
  LANEWISE_HOST_DEVICE uint32_t operator()(uint32_t hundreds, uint32_t tens, uint32_t units) const {
    return hundreds * 100 + tens * 10 + units;
  }
};

struct is_even {
  LANEWISE_HOST_DEVICE bool operator()(uint32_t flag) const { return flag % 2 == 0; }
};

void functions_of_items(trial& current) {
  const vector<uint32_t> items = current.items<uint32_t>("data", current.count("size", 100, {16}), 9);
  const device_array<uint32_t> input(items);
  const device_array<uint32_t> mixed(items.size());
  const device_array<uint32_t> kept(items.size());
  const counting_iterator<uint32_t> positions(0);
  made(transform<transform_config<8, 2>>(make_tuple(positions, input.data(), input.data()), mixed.data(), items.size(),
                                         digits_of{}));
  made(for_each<transform_config<8, 2>>(mixed.data(), items.size(), triple_in_place{}));
  made(select<select_config<8, 2>>(mixed.data(), input.data(), kept.data(), discard_iterator(), items.size(),
                                   is_even{}));

  vector<uint32_t> wanted;
  for (uint32_t index = 0; index < items.size(); ++index) {
    if (items[index] % 2 == 0) wanted.push_back(3 * (index * 100 + items[index] * 11));
  }
  expect_output("kept", wanted, kept);
}

const suite registered{
    {"device/reduce/arg_min_of_infinities", arg_min_of_infinities, sampling::once_per_target},
    {"device/reduce/arg_min_takes_the_first", arg_min_takes_the_first},
    {"device/histogram/integer_bins_are_exact", integer_bins_are_exact, sampling::once_per_target},
    {"device/histogram/common_bin_among_many", common_bin_among_many, sampling::once_per_target},
    {"device/histogram/bins_hold_their_lower_levels", bins_hold_their_lower_levels},
    {"device/histogram/integers_with_float_levels", integers_are_not_rounded_to_float_levels,
     sampling::once_per_target},
    {"device/merge_sort/nans_last", merge_sort_puts_nans_last},
    {"device/run_length_encode/one_nan", run_of_one_nan, sampling::once_per_target},
    {"device/radix_sort/by_fields", sorts_by_fields},
    {"device/inclusive_scan/initial_value", inclusive_scan_from_an_initial_value},
    {"device/transform/functions_of_items", functions_of_items},
};

}  // namespace
}  // namespace lanewise::properties
