#include "support.hpp"

namespace cub_test {
namespace {

TEST(cub_merge, sorts_pairs_by_a_comparison) {
  const ints in = scrambled(200, 30);
  const device_ints keys(in);
  const device_ints values(positions(200));
  CALL(cub::DeviceMergeSort::StableSortPairs, +keys, +values, 200, larger_first());
  EXPECT_EQ(values.read(), sorted_order(in, true));
}

TEST(cub_merge, merges_keys) {
  const device_ints a(ints{1, 4, 9});
  const device_ints b(ints{2, 4});
  const device_ints out(5);
  CALL(cub::DeviceMerge::MergeKeys, +a, 3, +b, 2, +out);
  EXPECT_EQ(out.read(), (ints{1, 2, 4, 4, 9}));
}

}  // namespace
}  // namespace cub_test
