#include "support.hpp"

namespace cub_test {
namespace {

TEST(cub_sort, radix_sorts_with_explicit_template_arguments) {
  const ints in = scrambled(200, 1000);
  const device_ints keys(in);
  const device_ints values(positions(200));
  const device_ints keys_out(200);
  const device_ints values_out(200);
  CALL((cub::DeviceRadixSort::SortPairsDescending<int, int>), +keys, +keys_out, +values, +values_out, 200, 1, 5);
  EXPECT_EQ(values_out.read(), sorted_order(in, true, 0x1E));
}

TEST(cub_sort, leaves_a_double_buffers_result_in_current) {
  const ints in = scrambled(9000, 1000);
  for (const int bits : {8, 10}) {
    const device_ints keys[2] = {device_ints(9000), device_ints(in)};
    const device_ints values[2] = {device_ints(positions(9000)), device_ints(9000)};
    cub::DoubleBuffer<int> key_buffer(+keys[0], +keys[1]);
    key_buffer.selector = 1;
    cub::DoubleBuffer<int> value_buffer(+values[0], +values[1]);
    CALL(cub::DeviceRadixSort::SortPairs, key_buffer, value_buffer, 9000, 0, bits);
    const ints order = sorted_order(in, false, (1 << bits) - 1);
    EXPECT_EQ(keys[key_buffer.selector].read(), gathered(in, order));
    EXPECT_EQ(values[value_buffer.selector].read(), order);
  }
}

struct date {
  int day;
  short year;
};

struct by_year_and_day {
#ifdef __NVCC__
  __host__ __device__ cuda::std::tuple<short&, int&> operator()(date& key) const { return {key.year, key.day}; }
#else
  __host__ __device__ lanewise::tuple<short, int> operator()(date& key) const { return {key.year, key.day}; }
#endif
};

TEST(cub_sort, sorts_structs_by_a_decomposer) {
  const on_device<date> keys({{5, 2001}, {9, -40}, {-1, 2001}});
  const on_device<date> out(3);
  const auto days = [&] { return tabulate(3, [&](int i) { return out.read().at(static_cast<std::size_t>(i)).day; }); };
  CALL(cub::DeviceRadixSort::SortKeys, +keys, +out, 3, by_year_and_day{});
  EXPECT_EQ(days(), (ints{9, -1, 5}));
  CALL(cub::DeviceRadixSort::SortKeysDescending, +keys, +out, 3, by_year_and_day{}, 32, 48);
  EXPECT_EQ(days(), (ints{5, -1, 9}));
}

TEST(cub_sort, needs_no_more_scratch_for_fewer_items_in_as_many_segments) {
  std::size_t before = 0;
  for (int size = 100'000; size < 3'000'000; size += 499) {
    cub::DoubleBuffer<int> keys;
    const int* const offsets = nullptr;
    std::size_t bytes = 0;
    ASSERT_EQ(cub::DeviceSegmentedRadixSort::SortKeys(nullptr, bytes, keys, size, 1000, offsets, offsets), hipSuccess);
    ASSERT_GE(bytes, before) << size;
    before = bytes;
  }
}

TEST(cub_sort, sorts_segments) {
  const device_ints keys(ints{8, 6, 7, 5, 3, 0, 9});
  const device_ints offsets(ints{0, 3, 3, 7});
  const device_ints out(7);
  CALL(cub::DeviceSegmentedRadixSort::SortKeys<int>, +keys, +out, 7, 3, +offsets, +offsets + 1);
  EXPECT_EQ(out.read(), (ints{6, 7, 8, 0, 3, 5, 9}));
  const device_ints sides[2] = {device_ints(keys.read()), device_ints(7)};
  cub::DoubleBuffer<int> buffer(+sides[0], +sides[1]);
  CALL(cub::DeviceSegmentedSort::StableSortKeysDescending, buffer, 7, 3, +offsets, +offsets + 1);
  EXPECT_EQ(sides[buffer.selector].read(), (ints{8, 7, 6, 9, 5, 3, 0}));
}

}  // namespace
}  // namespace cub_test
