#include "support.hpp"

// The classes that came after CUB 3.0.
#if __has_include(<cub/device/device_find.cuh>)
#include <cub/device/device_find.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_topk.cuh>
#define HAS_NEWER_CLASSES
#endif

namespace cub_test {
namespace {

#ifdef HAS_NEWER_CLASSES
TEST(cub_find, gives_the_first_match_or_the_size) {
  const device_ints in(ints{8, 6, 7, 5, 3, 0, 9});
  const device_ints out(1);
  CALL(cub::DeviceFind::FindIf, +in, +out, below{6}, 7);
  EXPECT_EQ(out.first(), 3);
  CALL(cub::DeviceFind::FindIf, +in, +out, below{0}, 7);
  EXPECT_EQ(out.first(), 7);
}

TEST(cub_find, gives_bounds_in_the_order_of_the_comparison) {
  const device_ints range(ints{9, 7, 7, 2});
  const device_ints values(ints{7, 10, 1});
  const device_ints out(3);
  CALL(cub::DeviceFind::LowerBound, +range, 4, +values, 3, +out, larger_first{});
  EXPECT_EQ(out.read(), (ints{1, 0, 4}));
  CALL(cub::DeviceFind::UpperBound, +range, 4, +values, 3, +out, larger_first{});
  EXPECT_EQ(out.read(), (ints{3, 0, 4}));
}

TEST(cub_segmented_scan, starts_anew_with_each_segment) {
  const device_ints in(ints{8, 6, 7, 5, 3, 0, 9});
  const device_ints offsets(ints{0, 3, 3, 7});
  const device_ints out(7);
  CALL(cub::DeviceSegmentedScan::InclusiveSegmentedSum, +in, +out, +offsets, +offsets + 1, 3);
  EXPECT_EQ(out.read(), (ints{8, 14, 21, 5, 8, 8, 17}));
  CALL(cub::DeviceSegmentedScan::ExclusiveSegmentedSum, +in, +out, +offsets, +offsets + 1, 3);
  EXPECT_EQ(out.read(), (ints{0, 8, 14, 0, 5, 8, 8}));
}
#else
TEST(cub_find, needs_a_newer_cub) { GTEST_SKIP() << "this CUB has no DeviceFind or DeviceSegmentedScan"; }
#endif

#if defined(__NVCC__) && __has_include(<cuda/__execution/output_ordering.h>)
TEST(cub_topk, takes_its_stream_from_the_environment) {
  namespace execution = cuda::execution;
  const device_ints keys(ints{8, 6, 7, 5, 3, 0, 9});
  const device_ints values(positions(7));
  const device_ints best(3);
  const device_ints places(3);
  const auto any_order =
      execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted);
  const auto sorted = [](ints items) { return std::ranges::sort(items), items; };
  CALL(cub::DeviceTopK::MinKeys, +keys, +best, 7, 3, any_order);
  EXPECT_EQ(sorted(best.read()), (ints{0, 3, 5}));

  // While a stream is captured, only work on that stream is allowed.
  cudaStream_t stream{};
  ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
  const cuda::std::execution::env on_stream{cuda::stream_ref{stream}, any_order};
  std::size_t bytes = 0;
  ASSERT_EQ(cub::DeviceTopK::MaxPairs(nullptr, bytes, +keys, +best, +values, +places, 7, 3, on_stream), cudaSuccess);
  const on_device<char> scratch(bytes);
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  ASSERT_EQ(cub::DeviceTopK::MaxPairs(+scratch, bytes, +keys, +best, +values, +places, 7, 3, on_stream), cudaSuccess);
  cudaGraph_t graph{};
  cudaGraphExec_t ready{};
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&ready, graph), cudaSuccess);
  ASSERT_EQ(cudaGraphLaunch(ready, stream), cudaSuccess);
  EXPECT_EQ(sorted(places.read()), (ints{0, 2, 6}));
}
#else
TEST(cub_topk, needs_a_newer_libcudacxx) { GTEST_SKIP() << "DeviceTopK needs nvcc, and libcu++ 3.2 or later"; }
#endif

}  // namespace
}  // namespace cub_test
