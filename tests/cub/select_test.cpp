#include "support.hpp"

namespace cub_test {
namespace {

TEST(cub_select, selects_by_flag_and_in_place) {
  const device_ints data(ints{7, 7, 2, 5, 5, 1});
  const device_ints flags(ints{1, 0, 1, 0, 0, 1});
  const device_ints count(1);
  CALL(cub::DeviceSelect::Flagged, +data, +flags, +count, 6);
  EXPECT_EQ(count.first(), 3);
  EXPECT_EQ(data.read(3), (ints{7, 2, 1}));
}

TEST(cub_select, keeps_the_first_value_of_each_key) {
  const device_ints keys(ints{7, 7, 2, 5, 5, 1});
  const device_ints values(positions(6));
  const device_ints keys_out(6);
  const device_ints values_out(6);
  const device_ints count(1);
  CALL(cub::DeviceSelect::UniqueByKey, +keys, +values, +keys_out, +values_out, +count, 6);
  EXPECT_EQ(count.first(), 4);
  EXPECT_EQ(values_out.read(4), (ints{0, 2, 3, 5}));
}

TEST(cub_select, partitions_with_the_rest_reversed) {
  const device_ints in(ints{7, 8, 2, 5, 6, 1});
  const device_ints out(6);
  const device_ints count(1);
  CALL(cub::DevicePartition::If, +in, +out, +count, 6, below{3});
  EXPECT_EQ(count.first(), 2);
  EXPECT_EQ(out.read(), (ints{2, 1, 6, 5, 8, 7}));
}

TEST(cub_select, encodes_runs) {
  const device_ints in(ints{7, 7, 2, 5, 5, 5});
  const device_ints out(6);
  const device_ints lengths(6);
  const device_ints runs(1);
  CALL(cub::DeviceRunLengthEncode::Encode, +in, +out, +lengths, +runs, 6);
  EXPECT_EQ(runs.first(), 3);
  EXPECT_EQ(out.read(3), (ints{7, 2, 5}));
  EXPECT_EQ(lengths.read(3), (ints{2, 1, 3}));
}

}  // namespace
}  // namespace cub_test
