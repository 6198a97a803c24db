// The names that CUB 3 dropped, and hipCUB's headers.

#include "support.hpp"

#ifdef LANEWISE_DROP_IN_CUB
#include <hipcub/device/device_scan.hpp>

namespace cub_test {
namespace {

static_assert(std::is_same_v<hipcub::DeviceScan, cub::DeviceScan>);

TEST(cub_vocabulary, functors_take_their_operands_as_they_come) {
  EXPECT_EQ(cub::Sum()(std::uint8_t{200}, 100), 300);
  EXPECT_EQ(cub::Difference()(7, 2), 5);
  EXPECT_EQ(cub::Division()(7, 2), 3);
  EXPECT_EQ(cub::Min()(7, 2.5), 2.5);
  EXPECT_EQ(cub::Max()(7, 2), 7);
  EXPECT_EQ(cub::CastOp<int>()(2.5), 2);
  EXPECT_EQ(cub::SwizzleScanOp<cub::Difference>(cub::Difference())(7, 2), -5);
  EXPECT_TRUE(cub::InequalityWrapper<cub::Equality>(cub::Equality())(7, 2));
  EXPECT_FALSE(cub::Inequality()(7, 7));

  using pair = cub::KeyValuePair<int, int>;
  EXPECT_EQ(cub::ReduceByKeyOp<cub::Sum>()(pair(1, 2), pair(1, 3)), pair(1, 5));
  EXPECT_EQ(cub::ReduceByKeyOp<cub::Sum>()(pair(1, 2), pair(4, 3)), pair(4, 3));
  EXPECT_EQ(cub::ReduceBySegmentOp<cub::Sum>()(pair(1, 2), pair(0, 3)), pair(1, 5));
  EXPECT_EQ(cub::ReduceBySegmentOp<cub::Sum>()(pair(1, 2), pair(1, 3)), pair(2, 3));
}

TEST(cub_vocabulary, iterators_compose) {
  using counting = cub::CountingInputIterator<int>;
  const cub::TransformInputIterator<long, twice, counting> evens(counting(5), twice());
  EXPECT_EQ(evens[2], 14);
  EXPECT_EQ(cub::ConstantInputIterator<int>(4)[9], 4);
  auto indexed = cub::ArgIndexInputIterator<counting>(counting(5)) + 2;
  EXPECT_EQ((ints{static_cast<int>(indexed[1].key), indexed[1].value}), (ints{3, 8}));
  indexed.normalize();
  EXPECT_EQ((ints{static_cast<int>(indexed[1].key), indexed[1].value}), (ints{1, 8}));
}

}  // namespace
}  // namespace cub_test
#endif
