#include "support.hpp"

namespace cub_test {
namespace {

TEST(cub_scan, sums_apart_and_in_place) {
  const ints in = scrambled(100, 50);
  const device_ints data(in);
  const device_ints out(100);
  CALL((cub::DeviceScan::ExclusiveSum<int*, int*>), +data, +out, 100);
  EXPECT_EQ(out.read(), tabulate(100, [&](int i) { return sum_of(in, 0, i); }));
  CALL(cub::DeviceScan::ExclusiveSum, +data, 100, hipStream_t{});
  EXPECT_EQ(data.read(), out.read());
}

TEST(cub_scan, sums_in_the_type_of_the_input) {
  const on_device<unsigned> in(std::vector<unsigned>{0xFFFFFFFF, 2});
  const on_device<std::uint64_t> out(2);
  CALL(cub::DeviceScan::InclusiveSum, +in, +out, 2);
  EXPECT_EQ(out.read(), (std::vector<std::uint64_t>{0xFFFFFFFF, 1}));
}

TEST(cub_scan, starts_from_a_value_given_now_or_later) {
  const device_ints in(ints{0, 4, 0, 2});
  const device_ints start(ints{9});
  const device_ints out(4);
  CALL(cub::DeviceScan::ExclusiveScan, +in, +out, last_nonzero(), cub::FutureValue<int>(+start), 4);
  EXPECT_EQ(out.read(), (ints{9, 9, 4, 4}));
  CALL(cub::DeviceScan::InclusiveScanInit, +in, +out, last_nonzero(), 9, 4);
  EXPECT_EQ(out.read(), (ints{9, 4, 4, 2}));
}

TEST(cub_scan, scans_by_key) {
  const device_ints keys(ints{7, 7, 7, 2, 2});
  const device_ints values(ints{1, 2, 3, 4, 5});
  const device_ints out(5);
  CALL(cub::DeviceScan::ExclusiveSumByKey, +keys, +values, +out, 5);
  EXPECT_EQ(out.read(), (ints{0, 1, 3, 0, 4}));
}

TEST(cub_scan, subtracts_neighbours) {
  const device_ints data(ints{1, 4, 9, 16});
  const device_ints out(4);
  CALL(cub::DeviceAdjacentDifference::SubtractLeftCopy, +data, +out, 4);
  EXPECT_EQ(out.read(), (ints{1, 3, 5, 7}));
  CALL(cub::DeviceAdjacentDifference::SubtractRight, +data, 4);
  EXPECT_EQ(data.read(), (ints{-3, -5, -7, 16}));
}

}  // namespace
}  // namespace cub_test
