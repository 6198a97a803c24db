// Faults of execution in optimised code, where calls may have been copied or inlined.

#include <lanewise/backend.hpp>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

namespace backend = lanewise::detail::backend;
using word = lanewise::detail::words<1>;

__device__ void wrapped_barrier() { __syncthreads(); }

__global__ void two_barriers(int* out) {
  if (threadIdx.x < 70) {
    out[threadIdx.x] = 1;
    wrapped_barrier();  // low threads
  } else {
    wrapped_barrier();  // high threads
    out[threadIdx.x] = 2;
  }
}

TEST(barrier_divergence, is_found_through_a_wrapper_and_the_process_goes_on) {
  under_every_schedule(
      [](const scope& run) {
        const buffer<int> out(128);
        hipLaunchKernelGGL(two_barriers, 3, 128, 0, nullptr, out);
        EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchFailure);
        ASSERT_EQ(kinds(run), "barrier-divergence");
        const finding found = run.findings()[0];
        EXPECT_EQ(found.kernel, "two_barriers");
        EXPECT_EQ(found.replay, run.replay_token());
        ASSERT_EQ(found.sides.size(), 2);
        for (const finding_side& side : found.sides)
          EXPECT_TRUE(is_at(side, side.thread->thread < 70 ? "low" : "high"));

        hipLaunchKernelGGL(two_barriers, 1, 64, 0, nullptr, out);
        EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
        EXPECT_EQ(out.read()[63], 1);
      },
      {.checks = false});
}

/// Optimisers give each side of the condition its own copy of the barrier.
__global__ void barrier_between_equal_conditions(int* out) {
  __shared__ int items[128];
  const unsigned thread = threadIdx.x;
  const bool active = thread < 50;
  if (active) items[thread] = 7;
  wrapped_barrier();
  if (active) out[thread] = items[49 - thread];
}

TEST(barrier_divergence, is_not_raised_by_the_optimisers_copies) {
  expect_from_threads(barrier_between_equal_conditions, 128, [](int thread) { return thread < 50 ? 7 : 0; });
}

__global__ void exit_before_barrier(int* out) {
  if (threadIdx.x >= 40) return;
  out[threadIdx.x] = __syncthreads_count(1);  // the barrier
}

TEST(early_exit, warns_and_the_others_pass_the_barrier) {
  under_every_schedule([](const scope& run) {
    const buffer<int> out(40);
    hipLaunchKernelGGL(exit_before_barrier, 1, 200, 0, nullptr, out);
    EXPECT_EQ(out.read(), std::vector(40, 40));
    ASSERT_EQ(kinds(run), "early-exit");
    const finding found = run.findings()[0];
    EXPECT_EQ(found.severity, severity::warning);
    EXPECT_TRUE(has_text(found.message, "160 of 200"));
    EXPECT_TRUE(is_at(found.sides[0], "the barrier"));
    EXPECT_EQ(found.sides[1].thread->thread, 40);
  });
}

TEST(early_exit, is_an_error_when_strict_and_silent_in_other_kernels) {
  for (const std::string kernel : {"before_.*r$", "another"}) {
    const scope run({.strict = true, .kernel = kernel});
    const buffer<int> out(40);
    hipLaunchKernelGGL(exit_before_barrier, 1, 64, 0, nullptr, out);
    ASSERT_EQ(kinds(run), kernel == "another" ? "" : "early-exit");
    for (const finding& found : run.findings()) EXPECT_EQ(found.severity, severity::error);
  }
}

/// Runs one wave of 32 threads that must fail, and returns the one finding.
finding mismatch_of(void (*kernel)(), target gpu = target::gfx1030, unsigned threads = 32) {
  const scope run({.target = gpu});
  hipLaunchKernelGGL(kernel, 1, threads, 0, nullptr);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchFailure);
  EXPECT_EQ(kinds(run), "collective-mismatch");
  return run.findings().at(0);
}

__global__ void member_exits() {
  if (threadIdx.x != 5) __ballot_sync(0xffffffff, 1);  // the vote
}

TEST(collective_mismatch, names_a_member_that_has_exited) {
  const finding found = mismatch_of(member_exits);
  EXPECT_TRUE(is_at(found.sides[0], "the vote"));
  EXPECT_EQ(found.cause, "it lacks 1 lane: lane 5 has exited");
}

TEST(collective_mismatch, excuses_exited_lanes_on_nvidia) {
  const scope run({.target = target::sm_90});
  hipLaunchKernelGGL(member_exits, 1, 32, 0, nullptr);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(kinds(run), "");
}

TEST(collective_mismatch, explains_a_32_bit_mask_on_a_wide_wave) {
  EXPECT_TRUE(has_text(mismatch_of([] { __ballot_sync(0xffffffff, 1); }, target::gfx90a, 64).cause, "it has 32 bits"));
}

TEST(collective_mismatch, names_members_that_wait_elsewhere) {
  const auto at_barrier = [] {
    if (threadIdx.x < 16) __shfl_sync(0xffffffff, 1, 0);
    __syncthreads();
  };
  EXPECT_EQ(mismatch_of(at_barrier, target::sm_90).cause, "it lacks 16 lanes: lane 16 waits at a barrier");
  const auto other_mask = [] { __syncwarp(threadIdx.x < 16 ? 0xffffffff : 0xffff0001); };
  EXPECT_TRUE(has_text(mismatch_of(other_mask).cause, "lane 16 is in a wave barrier of lanes 0xffff0001"));
}

__global__ void full_mask() { __syncwarp(~0ULL); }

__global__ void two_branches() {
  if (threadIdx.x % 2 == 0) {
    __shfl_sync(~0ULL, 1, 0);
  } else {
    __shfl_sync(~0ULL, 2, 1);
  }
}

TEST(collective_mismatch, holds_a_mask_to_the_lanes_of_one_call_on_amd_alone) {
  constexpr const char* rule = "; on AMD GPUs a mask must name exactly the lanes that make this call together";
  EXPECT_EQ(mismatch_of(full_mask, target::gfx1030, 20).cause,
            std::string("it lacks 12 lanes: lane 20 does not exist") + rule);
  EXPECT_TRUE(has_text(mismatch_of(two_branches).cause, rule));
  const scope run({.target = target::sm_90});
  hipLaunchKernelGGL(full_mask, 1, 20, 0, nullptr);
  hipLaunchKernelGGL(two_branches, 1, 32, 0, nullptr);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_EQ(kinds(run), "");
}

TEST(collective_mismatch, holds_a_library_group_to_its_members_and_one_call) {
  EXPECT_TRUE(
      has_text(mismatch_of([] { backend::ballot<32>(~0U, true); }, target::sm_90, 20).cause, "lane 20 does not exist"));
  const auto two_calls = [] {
    if (threadIdx.x < 16) {
      backend::shuffle<32>(~0U, word{1}, 0);  // low half
    } else {
      backend::shuffle<32>(~0U, word{2}, 1);  // high half
    }
  };
  const finding found = mismatch_of(two_calls);
  EXPECT_TRUE(is_at(found.sides[0], "low half"));
  EXPECT_TRUE(is_at(found.sides[1], "high half"));
}

TEST(collective_mismatch, rejects_a_group_of_the_other_width_and_dpp_that_the_target_lacks) {
  EXPECT_EQ(mismatch_of([] { backend::lane_index<64>(); }).cause, "gfx1030 has waves of 32 lanes");
  EXPECT_EQ(mismatch_of([] { backend::wave_barrier<32>(~0U); }, target::gfx942).cause, "gfx942 has waves of 64 lanes");
  const auto broadcast = [] {
    const word offered{1};
    word received{};
    detail::resume(detail::wave_move_dpp({}, &offered, &received, sizeof(word), lanewise::detail::dpp_row_carry(16)));
  };
  EXPECT_EQ(mismatch_of(broadcast).cause, "gfx1030 has no such move");
}

__global__ void wait_for_previous_block(int* done) {
  while (blockIdx.x > 0 && atomicAdd(&done[blockIdx.x - 1], 0) == 0) continue;  // the poll
  atomicExch(&done[blockIdx.x], 1);
}

TEST(no_progress, says_who_waits_for_what_and_which_blocks_never_started) {
  const scope run({.schedule = schedule::reverse, .resident = 2});
  const buffer<int> done(10);
  hipLaunchKernelGGL(wait_for_previous_block, 10, 1, 0, nullptr, done);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchTimeOut);
  ASSERT_EQ(kinds(run), "no-progress");
  const finding found = run.findings()[0];
  EXPECT_EQ(found.sides[0].thread->block, 9);
  EXPECT_TRUE(is_at(found.sides[0], "the poll"));
  EXPECT_TRUE(has_text(found.message, "bytes 32..35"));
  EXPECT_TRUE(has_text(found.cause, "same state; 8 blocks never started (7, 6, 5, ...)"));
}

TEST(no_progress, is_not_raised_when_all_blocks_are_resident) {
  under_every_schedule([](const scope& run) {
    const buffer<int> done(8);
    hipLaunchKernelGGL(wait_for_previous_block, 8, 70, 0, nullptr, done);
    EXPECT_EQ(done.read(), std::vector(8, 1));
    EXPECT_EQ(kinds(run), "");
  });
}

struct wide_kernel {
  static constexpr unsigned wave_size = 64;
  static constexpr unsigned threads = 64;
  void operator()() const { ADD_FAILURE() << "the kernel ran"; }
};

struct bad_shape {
  target gpu;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  std::string message;
};

TEST(bad_launch, names_the_limit_and_runs_nothing) {
  for (const bad_shape& shape : std::vector<bad_shape>{
           {target::gfx90a, 0, 64, 0, "a grid of 0 blocks"},
           {target::gfx90a, 1, {8, 0}, 0, "a block of 8 x 0 x 1 threads"},
           {target::gfx90a, 1, {32, 33}, 0, "a block of 32 x 33 x 1 threads"},
           {target::gfx90a, 1U << 24U, 256, 0, "a grid of 16777216 blocks of 256 threads"},
           {target::gfx90a, 1, 1, 65537, "65537 bytes of dynamic shared memory"},
           {target::sm_90, 1, 1, 49153, "49153 bytes of dynamic shared memory"},
           {target::sm_90, 1, {1, 1, 65}, 0, "a block of 1 x 1 x 65 threads"},
           {target::sm_90, {1, 65536}, 1, 0, "a grid of 1 x 65536 x 1 blocks"},
           {target::sm_90, 25, 1024, 0, "25 resident blocks of 1024 threads"},
       }) {
    const scope run({.target = shape.gpu, .resident = 25});
    detail::launch_body("kernel", shape.grid, shape.block, shape.shared_bytes, nullptr, wide_kernel{});  // the launch
    EXPECT_EQ(hipGetLastError(), shape.block.x == 1024 ? hipErrorLaunchOutOfResources : hipErrorInvalidConfiguration);
    EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
    ASSERT_EQ(kinds(run), "bad-launch");
    EXPECT_TRUE(has_text(run.findings()[0].message, shape.message));
    EXPECT_TRUE(is_at(run.findings()[0].sides[0], "the launch"));
  }
}

__global__ void use_40_kilobytes(int* out) {
  __shared__ int items[10'000];
  items[threadIdx.x] = 1;
  __syncthreads();
  *out = items[0];
}

TEST(bad_launch, counts_static_and_dynamic_shared_memory_together) {
  const scope run({.target = target::sm_90});
  const buffer<int> out(1);
  hipLaunchKernelGGL(use_40_kilobytes, 1, 1, 9152, nullptr, out);
  EXPECT_EQ(kinds(run), "");
  hipLaunchKernelGGL(use_40_kilobytes, 1, 1, 9153, nullptr, out);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidConfiguration);
  ASSERT_EQ(kinds(run), "bad-launch");
  EXPECT_TRUE(has_text(run.findings()[0].message, "40000 bytes of static and 9153 of dynamic"));
}

TEST(bad_launch, covers_launch_bounds_and_a_kernel_of_the_other_width) {
  const scope run({.target = target::gfx1100});
  EXPECT_EQ(backend::launch(wide_kernel{}, 1, nullptr), hipErrorInvalidConfiguration);
  const auto nothing = [] {};
  const auto launch_bounded = [&](unsigned threads) {
    return detail::submit_launch({"bounded", 1, threads, 0, detail::erase_type(nothing), 0, false, 128}, nullptr);
  };
  EXPECT_EQ(launch_bounded(128), hipSuccess);
  EXPECT_EQ(launch_bounded(129), hipErrorInvalidConfiguration);
  ASSERT_EQ(kinds(run), "bad-launch, bad-launch");
  EXPECT_TRUE(run.findings()[0].kernel.ends_with("wide_kernel"));
  EXPECT_EQ(run.findings()[1].cause, "the kernel's __launch_bounds__ allow 128");
}

}  // namespace
}  // namespace lanewise::sim::testing
