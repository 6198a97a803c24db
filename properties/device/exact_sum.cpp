// Integers that are summed into a floating output, with no operator.

#include <lanewise/device/reduce.hpp>
#include <lanewise/device/scan.hpp>
#include <lanewise/properties/device_array.hpp>

#include <hip/hip_fp16.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "oracle/scan.hpp"
#include "properties/device/large.hpp"
#include "properties/support/noise.hpp"
#include "properties/support/runtime.hpp"

namespace lanewise::properties {
namespace {

/// Large and small numbers together, so that a sum in any float would lose the small ones.
template <class Integer>
std::vector<Integer> draw_integers(trial& current) {
  const std::uint64_t seed = current.seed("data");
  std::vector<Integer> integers(1 + current.count("more_items", 300, {16}));
  for (std::size_t index = 0; index < integers.size(); ++index) {
    const auto bits = static_cast<Integer>(noise(seed, index));
    integers[index] = static_cast<Integer>(noise(~seed, index) % 2 == 0 ? bits : bits % 4);
  }
  return integers;
}

/// The host rounds a 128-bit integer to a float or a double correctly, and a half's sums are exact in a float.
template <class Integer, class Float, class Rounded = Float>
void sums_exactly(trial& current) {
  const std::vector<Integer> integers = draw_integers<Integer>(current);
  const std::vector<__int128_t> wide(integers.begin(), integers.end());
  const auto rounded = [](const std::vector<__int128_t>& sums) {
    std::vector<Float> floats;
    for (const __int128_t sum : sums) floats.push_back(Float(static_cast<Rounded>(sum)));
    return floats;
  };
  const device_array<Integer> input(integers);
  const device_array<Float> output(integers.size());

  expect_success(lanewise::inclusive_scan<scan_config<8, 2>>(input.data(), output.data(), integers.size()), "scanning");
  expect_items("scan", rounded(oracle::inclusive_scan(wide, std::plus{})), output.read());

  expect_success(lanewise::reduce<reduce_config<8, 2>>(input.data(), output.data(), -7, integers.size()), "reducing");
  expect_items("total", rounded({oracle::reduce(wide, std::plus{}) - 7}), output.read());
}

/// Past 2^31 items, the sum of 32-bit integers no longer fits in 64 bits.
void sums_the_largest_words(trial& /*current*/, std::size_t size) {
  const device_array<double> total(1);
  expect_success(lanewise::reduce(make_constant_iterator(UINT32_MAX), total.data(), size), "reducing");
  expect_item("total", 0, static_cast<double>(__int128_t{UINT32_MAX} * size), total.read().front());
}

const suite registered{
    {"device/exact_sum/i32_into_f32", sums_exactly<std::int32_t, float>},
    {"device/exact_sum/u64_into_f64", sums_exactly<std::uint64_t, double>},
    {"device/exact_sum/i64_into_f32", sums_exactly<std::int64_t, float>},
    {"device/exact_sum/i8_into_f16", sums_exactly<std::int8_t, __half, float>},
    at_size("large/exact_sum/rehearsal", sums_the_largest_words, rehearsal, 0),
    at_size("large/exact_sum/2p31_minus_1", sums_the_largest_words, two_to_the(31) - 1, 0),
    at_size("large/exact_sum/2p32_plus_1", sums_the_largest_words, two_to_the(32) + 1, 0),
};

}  // namespace
}  // namespace lanewise::properties
