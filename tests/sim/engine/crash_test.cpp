// Crashes in kernels, Ctrl-C, and how the process ends.

#include <csignal>
#include <cstdlib>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

using ::testing::ExitedWithCode;
using ::testing::KilledBySignal;

void launch(void (*kernel)()) { hipLaunchKernelGGL(kernel, 2, 70, 0, nullptr); }

/// The kernel must fail with out-of-bounds, and leave the simulator fit for the next.
finding fault_of(void (*kernel)()) {
  const scope run({.checks = false});
  launch(kernel);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorIllegalAddress);
  launch([] { __syncthreads(); });
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(kinds(run), "out-of-bounds");
  return run.findings().at(0);
}

__device__ int descend(int depth) { return depth < 0 ? 0 : descend(depth + 1) + 1; }  // the recursion

TEST(crash, endless_recursion_is_a_stack_overflow) {
  const finding found = fault_of([] { descend(0); });
  EXPECT_TRUE(has_text(found.message, "stack overflow"));
  EXPECT_TRUE(is_at(found.sides[0], "the recursion"));
}

TEST(crash, a_huge_local_array_is_a_stack_overflow) {
  const finding found = fault_of([] {
    std::array<char, std::size_t{8} << 20U> huge{};
    __shfl(huge[threadIdx.x], 0);
  });
  EXPECT_TRUE(has_text(found.message, "stack overflow"));
}

TEST(crash, an_unmapped_address_ends_the_launch_without_checks) {
  const finding found = fault_of([] {
    __syncthreads();
    if (threadIdx.x == 66) *reinterpret_cast<int*>(std::uintptr_t{blockDim.y} * 64) = 1;  // the store
  });
  EXPECT_TRUE(has_text(found.message, "address 0x40"));
  EXPECT_EQ(found.sides[0].thread->thread, 66);
  EXPECT_TRUE(is_at(found.sides[0], "the store"));
  EXPECT_TRUE(has_text(fault_of([] { atomicAdd(reinterpret_cast<int*>(64), 1); }).message, "address 0x40"));
}

/// Each of these runs in a fresh process, with no scope.
class process : public ::testing::Test {
 protected:
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

void abort_in_one_thread() {
  if (blockIdx.x == 1 && threadIdx.x == 65) std::abort();
}

TEST_F(process, says_which_thread_aborted) {
  EXPECT_EXIT(launch(abort_in_one_thread), KilledBySignal(SIGABRT),
              "SIGABRT in kernel kernel: block 1, thread 65 \\(wave 1, lane 1\\) aborts at .*crash_test.cpp:");
}

void interrupt_while_others_wait() {
  if (threadIdx.x == 69) static_cast<void>(std::raise(SIGINT));
  __syncthreads();
}

TEST_F(process, says_where_each_wave_is_on_ctrl_c) {
  EXPECT_EXIT((std::signal(SIGINT, SIG_DFL), launch(interrupt_while_others_wait)), KilledBySignal(SIGINT),
              "1 of 2 blocks yet to start\n  block 0, thread 0 \\(wave 0, lane 0\\) waits at .*crash_test.cpp:.*thread "
              "69 \\(wave 1, lane 5\\) runs");
}

[[noreturn]] void run_and_exit(const char* flags) {
  setenv("LANEWISE_OPTIONS", flags, 1);
  launch([] {
    if (threadIdx.x > 0) __syncthreads();
  });
  std::exit(3);
}

TEST_F(process, exits_66_after_an_error_and_with_its_own_code_after_a_warning) {
  EXPECT_EXIT(run_and_exit("--strict --wave 32"), ExitedWithCode(66), "error: early-exit.*1:gfx1030:in-order:0");
  EXPECT_EXIT(run_and_exit(""), ExitedWithCode(3), "warning: early-exit");
}

TEST_F(process, exits_125_on_bad_options_or_a_second_target) {
  EXPECT_EXIT(run_and_exit("--schedule sideways"), ExitedWithCode(125),
              "LANEWISE_OPTIONS: 'sideways' is not a schedule");
  EXPECT_EXIT((detail::lanewise_require_gpu(gpu_model::sm_90), run_and_exit("")), ExitedWithCode(3), "1:sm_90:");
  EXPECT_EXIT((detail::lanewise_require_gpu(gpu_model::sm_90), detail::lanewise_require_gpu(gpu_model::gfx942)),
              ExitedWithCode(125), "built for sm_90, and another for gfx942");
}

void allocate_too_much() {
  void* memory = nullptr;
  std::exit(hipMalloc(&memory, std::size_t{5} << 30U));
}

TEST_F(process, says_why_an_allocation_failed) {
  EXPECT_EXIT(allocate_too_much(), ExitedWithCode(hipErrorOutOfMemory),
              "cannot allocate 5368709120 bytes.*--device-memory");
}

TEST_F(process, refuses_calls_from_the_wrong_side) {
  EXPECT_DEATH(__syncthreads(), "host code called a device function");
  EXPECT_DEATH(launch([] { hipDeviceSynchronize(); }), "a kernel called a host function");
}

}  // namespace
}  // namespace lanewise::sim::testing
