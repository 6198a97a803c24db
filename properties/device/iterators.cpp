// Each iterator, and conversions between input, accumulator and output, through the device-level calls.

#include <lanewise/lanewise.hpp>
#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>

#include <algorithm>
#include <functional>
#include <numeric>

#include "oracle/scan.hpp"
#include "properties/device/family.hpp"
#include "properties/support/runtime.hpp"
#include "properties/support/scratch.hpp"
#include "properties/support/sequence.hpp"

namespace lanewise::properties {
namespace {

using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

constexpr unsigned threads = 17;
constexpr unsigned items = 4;
constexpr std::size_t launch_items = 5 * threads * items;
using scan_tiles = scan_config<threads, items, block_load_method::default_method, block_store_method::default_method,
                               block_scan_algorithm::default_algorithm, launch_items>;
using reduce_tiles = reduce_config<threads, items, block_reduce_algorithm::default_algorithm, launch_items>;
using transform_tiles = transform_config<threads, items, launch_items>;

std::size_t draw_size(trial& current) { return draw_size(current, {threads, threads * items, launch_items}); }

template <class T>
std::vector<T> draw_items(trial& current, std::size_t size) {
  return sequence<composition<T>>(current).items(0, size);
}

template <class T>
std::vector<T> reversed(const std::vector<T>& forward) {
  return {forward.rbegin(), forward.rend()};
}

void counting(trial& current) {
  const std::size_t size = draw_size(current);
  const auto first = static_cast<std::int32_t>(current.number("first", 2000)) - 1000;
  const device_array<std::int64_t> output(size, draw_offset<std::int64_t>(current, "output_offset"));

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::inclusive_scan<scan_tiles>(scratch, bytes, make_counting_iterator(first), output.data(), size, {},
                                                stream);
  });

  std::vector<std::int64_t> counted(size);
  std::iota(counted.begin(), counted.end(), first);
  expect_items("output", oracle::inclusive_scan(counted, std::plus<>()), output.read());
}

void constant(trial& current) {
  const std::size_t size = draw_size(current);
  const uint32_t value = draw_items<uint32_t>(current, 1).front();
  const device_array<uint32_t> output(1);

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::reduce<reduce_tiles>(scratch, bytes, lanewise::make_constant_iterator(value), output.data(), 5U,
                                          size, compose<uint32_t>{}, stream);
  });

  expect_item("output", 0, oracle::reduce(std::vector(size, value), 5U, compose<uint32_t>{}), output.read().front());
}

void reverse(trial& current) {
  const std::size_t size = draw_size(current);
  const std::vector<uint32_t> values = draw_items<uint32_t>(current, size);
  const device_array<uint32_t> array(values, draw_offset<uint32_t>(current, "offset"));
  const auto backwards = lanewise::make_reverse_iterator(array.data() + size);

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::exclusive_scan<scan_tiles>(scratch, bytes, backwards, backwards, 3U, size, compose<uint32_t>{},
                                                stream);
  });

  expect_items("output", reversed(oracle::exclusive_scan(reversed(values), 3U, compose<uint32_t>{})), array.read());
}

struct square {
  LANEWISE_HOST_DEVICE uint64_t operator()(uint32_t value) const { return uint64_t{value} * value; }
};

void transforming(trial& current) {
  const std::size_t size = draw_size(current);
  const std::vector<uint32_t> values = draw_items<uint32_t>(current, size);
  const device_array<uint32_t> input(values);
  const device_array<uint64_t> output(1);

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::reduce<reduce_tiles>(scratch, bytes, make_transform_iterator(input.data(), square{}),
                                          output.data(), uint64_t{1}, size, plus<>{}, stream);
  });

  std::vector<uint64_t> squares(size);
  std::ranges::transform(values, squares.begin(), square{});
  expect_item("output", 0, oracle::reduce(squares, uint64_t{1}, std::plus<>()), output.read().front());
}

struct combine_fields {
  using fields = tuple<uint8_t, uint64_t, uint16_t>;

  LANEWISE_HOST_DEVICE fields operator()(const fields& left, const fields& right) const {
    return {compose<uint8_t>{}(get<0>(left), get<0>(right)), get<1>(left) + get<1>(right), get<2>(right)};
  }
};

/// The items have padding, and their last field is discarded.
void zip_and_discard(trial& current) {
  const std::size_t size = draw_size(current);
  const std::vector<uint8_t> narrow = draw_items<uint8_t>(current, size);
  const std::vector<uint64_t> wide = draw_items<uint64_t>(current, size);
  const device_array<uint8_t> narrow_in(narrow, draw_offset<uint8_t>(current, "input_offset"));
  const device_array<uint64_t> wide_in(wide);
  const device_array<uint8_t> narrow_out(size);
  const device_array<uint64_t> wide_out(size);
  const auto input =
      make_zip_iterator(lanewise::make_tuple(narrow_in.data(), wide_in.data(), make_counting_iterator(uint16_t{0})));
  const auto output =
      make_zip_iterator(lanewise::make_tuple(narrow_out.data(), wide_out.data(), make_discard_iterator()));

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return lanewise::inclusive_scan<scan_tiles>(scratch, bytes, input, output, size, combine_fields{}, stream);
  });

  expect_items("first field", oracle::inclusive_scan(narrow, compose<uint8_t>{}), narrow_out.read());
  expect_items("second field", oracle::inclusive_scan(wide, std::plus<>()), wide_out.read());
}

void two_inputs(trial& current) {
  const std::size_t size = draw_size(current);
  const std::vector<uint32_t> left = draw_items<uint32_t>(current, size);
  const std::vector<uint8_t> right = draw_items<uint8_t>(current, size);
  const device_array<uint32_t> first(left, draw_offset<uint32_t>(current, "offset"));
  const device_array<uint8_t> second(right);

  expect_success(
      lanewise::transform<transform_tiles>(first.data(), second.data(), first.data(), size, compose<uint32_t>{}),
      "making the call");

  std::vector<uint32_t> expected(size);
  std::ranges::transform(left, right, expected.begin(), compose<uint32_t>{});
  expect_items("output", expected, first.read());
}

/// With no operator, the sum is as wide as the output. With one, it is as wide as the operator's result.
void accumulators(trial& current) {
  const std::size_t size = draw_size(current);
  const std::vector<uint8_t> values = draw_items<uint8_t>(current, size);
  const device_array<uint8_t> input(values, draw_offset<uint8_t>(current, "input_offset"));
  const device_array<uint32_t> output(size, draw_offset<uint32_t>(current, "output_offset"));
  const bool narrow = current.flag("narrow_operator");

  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return narrow ? lanewise::inclusive_scan<scan_tiles>(scratch, bytes, input.data(), output.data(), size,
                                                         plus<uint8_t>{}, stream)
                  : lanewise::inclusive_scan<scan_tiles>(scratch, bytes, input.data(), output.data(), size, {}, stream);
  });

  const auto add = [&](uint32_t sum, uint32_t value) { return narrow ? (sum + value) % 256 : sum + value; };
  expect_items("output", oracle::inclusive_scan(std::vector<uint32_t>(values.begin(), values.end()), add),
               output.read());
}

const suite registered{
    {"device/iterators/counting", counting},
    {"device/iterators/constant", constant},
    {"device/iterators/reverse_in_place", reverse},
    {"device/iterators/transform", transforming},
    {"device/iterators/zip_and_discard", zip_and_discard},
    {"device/transform/two_inputs_in_place", two_inputs},
    {"rules/accumulator/inclusive_scan", accumulators},
};

}  // namespace
}  // namespace lanewise::properties
