#include <cmath>
#include <utility>

#include "support.hpp"

namespace cub_test {
namespace {

constexpr int largest_int = std::numeric_limits<int>::max();

TEST(cub_reduce, sums_in_the_type_of_the_output) {
  const on_device<std::uint8_t> in(std::vector<std::uint8_t>(3000, 200));
  const on_device<std::int64_t> out(1);
  CALL(cub::DeviceReduce::Sum, +in, +out, 3000);
  EXPECT_EQ(out.first(), 600000);
  CALL(cub::DeviceReduce::Sum, +in, +out, 0);
  EXPECT_EQ(out.first(), 0);
}

TEST(cub_reduce, transforms_and_starts_from_an_initial_value) {
  const device_ints in(ints{3, 1, 4});
  const device_ints out(1);
  CALL(cub::DeviceReduce::TransformReduce, +in, +out, 3, add(), twice(), 100);
  EXPECT_EQ(out.first(), 116);
}

TEST(cub_reduce, gives_the_lowest_finite_value_as_the_maximum_of_nothing) {
  const on_device<float> in(std::vector<float>{-3, -1, -4});
  const on_device<float> out(1);
  CALL(cub::DeviceReduce::Max, +in, +out, 3);
  EXPECT_EQ(out.first(), -1);
  CALL(cub::DeviceReduce::Max, +in, +out, 0);
  EXPECT_EQ(out.first(), std::numeric_limits<float>::lowest());
#ifdef LANEWISE_DROP_IN_CUB  // CUB 3.0 gives the lowest finite value, which is no item.
  const on_device<float> infinite(std::vector<float>(3, -std::numeric_limits<float>::infinity()));
  CALL(cub::DeviceReduce::Max, +infinite, +out, 3);
  EXPECT_EQ(out.first(), infinite.first());
#endif
}

#ifdef LANEWISE_DROP_IN_CUB  // CUB's answers depend on its release.
TEST(cub_reduce, passes_over_nans) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const on_device<float> in(std::vector<float>{nan, nan, 5, nan, 1, 5, nan});
  const on_device<float> value(1);
  const device_ints index(1);
  CALL(cub::DeviceReduce::Max, +in, +value, 7);
  EXPECT_EQ(value.first(), 5);
  CALL(cub::DeviceReduce::Min, +in, +value, 7);
  EXPECT_EQ(value.first(), 1);
  CALL(cub::DeviceReduce::ArgMax, +in, +value, +index, 7);
  EXPECT_EQ(std::pair(value.first(), index.first()), std::pair(5.F, 2));
  CALL(cub::DeviceReduce::ArgMin, +in, +value, +index, 2);
  EXPECT_EQ(std::pair(std::isnan(value.first()), index.first()), std::pair(true, 0));
  EXPECT_EQ(cub::ArgMax()(cub::KeyValuePair<int, float>(9, 1), cub::KeyValuePair<int, float>(0, nan)).key, 9);
}
#endif

TEST(cub_reduce, finds_the_first_minimum) {
  const device_ints in(ints{3, 1, 4, 1, largest_int});
  const device_ints value(1);
  const device_ints index(1);
  CALL(cub::DeviceReduce::ArgMin, +in, +value, +index, 5);
  EXPECT_EQ((ints{value.first(), index.first()}), (ints{1, 1}));
  CALL(cub::DeviceReduce::ArgMin, +in + 4, +value, +index, 1);
  EXPECT_EQ((ints{value.first(), index.first()}), (ints{largest_int, 0}));
}

TEST(cub_reduce, gives_an_arg_max_as_a_pair) {
  const device_ints in(ints{3, 1, 4, 4});
  const on_device<cub::KeyValuePair<int, int>> out(1);
  CALL(cub::DeviceReduce::ArgMax, +in, +out, 4);
  EXPECT_EQ((ints{out.first().key, out.first().value}), (ints{2, 4}));
  CALL(cub::DeviceReduce::ArgMax, +in, +out, 0);
  EXPECT_EQ((ints{out.first().key, out.first().value}), (ints{1, -largest_int - 1}));
}

TEST(cub_reduce, reduces_by_key) {
  const device_ints keys(ints{7, 7, 2, 7});
  const device_ints values(ints{1, 2, 3, 4});
  const device_ints keys_out(4);
  const device_ints totals(4);
  const device_ints runs(1);
  CALL(cub::DeviceReduce::ReduceByKey, +keys, +keys_out, +values, +totals, +runs, add(), 4);
  EXPECT_EQ(runs.first(), 3);
  EXPECT_EQ(keys_out.read(3), (ints{7, 2, 7}));
  EXPECT_EQ(totals.read(3), (ints{3, 3, 4}));
}

TEST(cub_reduce, reduces_segments_whose_offsets_differ_in_type) {
  const device_ints in(ints{8, 6, 7, 5, 3, 0, 9});
  const device_ints begins(ints{0, 3, 3});
  const on_device<std::int64_t> ends(std::vector<std::int64_t>{3, 3, 7});
  const device_ints out(3);
  CALL(cub::DeviceSegmentedReduce::Min, +in, +out, 3, +begins, +ends);
  EXPECT_EQ(out.read(), (ints{6, largest_int, 0}));
}

TEST(cub_reduce, counts_a_segments_arg_min_from_its_start) {
  const device_ints in(ints{8, 6, 7, 5, 3, 0, 9});
  const device_ints offsets(ints{0, 3, 3, 7});
  const on_device<cub::KeyValuePair<int, int>> out(3);
  CALL(cub::DeviceSegmentedReduce::ArgMin, +in, +out, 3, +offsets, +offsets + 1);
  ints found;
  for (const auto& pair : out.read()) found.insert(found.end(), {pair.key, pair.value});
  EXPECT_EQ(found, (ints{1, 6, 1, largest_int, 2, 0}));
}

}  // namespace
}  // namespace cub_test
