// A file with a per-thread default stream, in a program whose other files have the legacy one.

#define HIP_API_PER_THREAD_DEFAULT_STREAM

#include <thread>

#include "fixture.hpp"

namespace race_test {
namespace {

__global__ void mark(unsigned* item) { *item += 1; }

/// Marks an item in the first stream, and then in the second.
program mark_in(hipStream_t first, hipStream_t second) {
  return [=] {
    const buffer item;
    hipLaunchKernelGGL(mark, 1, 1, 0, first, item.get());
    hipLaunchKernelGGL(mark, 1, 1, 0, second, item.get());
  };
}

TEST(per_thread_stream, is_stream_0_and_waits_only_for_the_legacy_stream) {
  hipStream_t other = nullptr;
  ASSERT_EQ(hipStreamCreate(&other), hipSuccess);
  EXPECT_TRUE(finds(mark_in(other, nullptr), "error stream-race"));
  EXPECT_TRUE(finds(mark_in(nullptr, other), "error stream-race", {}, target::sm_90));
  EXPECT_TRUE(is_silent(mark_in(hipStreamPerThread, nullptr)));
  EXPECT_TRUE(is_silent(mark_in(hipStreamLegacy, nullptr)));
  EXPECT_EQ(hipStreamDestroy(other), hipSuccess);
}

TEST(per_thread_stream, differs_between_threads_that_never_overlap) {
  const auto two_threads = [] {
    const buffer item;
    for (int turn = 0; turn < 2; ++turn)
      std::thread([&] { EXPECT_EQ(hipMemset(item.get(), 1, 4), hipSuccess); }).join();
  };
  EXPECT_TRUE(finds(two_threads, "error stream-race"));
}

TEST(per_thread_stream, can_be_captured) {
  const sim::scope run;
  hipGraph_t graph = nullptr;
  EXPECT_EQ(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal), hipSuccess);
  EXPECT_EQ(hipStreamEndCapture(nullptr, &graph), hipSuccess);
  EXPECT_EQ(hipGraphDestroy(graph), hipSuccess);
}

}  // namespace
}  // namespace race_test
