// Votes, shuffles and volatile accesses in divergent code.

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

int lane_of(int thread) { return thread % warpSize; }
__device__ int my_lane() { return static_cast<int>(__lane_id()); }
__device__ int active_lanes() { return static_cast<int>(__popcll(__ballot(1))); }

__global__ void ballot_then_partial_shuffle(int* out) {
  for (int round = 0; round < 3; ++round) {
    out[threadIdx.x] += active_lanes();
    if (my_lane() < 16) out[threadIdx.x] += __shfl(1000, 15 - my_lane());
  }
}

TEST(convergence, every_round_of_a_loop_starts_with_the_whole_wave) {
  expect_from_threads(ballot_then_partial_shuffle, 128,
                      [](int thread) { return 3 * warpSize + (lane_of(thread) < 16 ? 3000 : 0); });
}

__global__ void one_helper_in_two_branches(int* out) {
  int seen = 0;
  if (my_lane() < 5) {
    seen = active_lanes();
  } else {
    seen = -active_lanes();
  }
  out[threadIdx.x] = 100 * seen + active_lanes();
}

TEST(convergence, branches_vote_apart_and_meet_again) {
  expect_from_threads(one_helper_in_two_branches, 64,
                      [](int thread) { return 100 * (lane_of(thread) < 5 ? 5 : 5 - warpSize) + warpSize; });
}

__global__ void rounds_of_their_own(int* out) {
  for (int round = 0; round < 4; ++round) {
    if (my_lane() % 4 == round) out[threadIdx.x] = active_lanes();
  }
}

TEST(convergence, lanes_in_different_rounds_do_not_meet) {
  expect_from_threads(rounds_of_their_own, 64, [](int /*thread*/) { return warpSize / 4; });
}

__global__ void uneven_nested_loops(int* out) {
  int outer = 0;
  while (outer++ < 2) {
    for (int inner = 0; inner < my_lane() % 4; ++inner) out[threadIdx.x] += active_lanes();
    int step = 0;
    do {
      if (step == my_lane() % 2) break;
    } while (++step < 5);
    out[threadIdx.x] += 1000 * active_lanes();
  }
}

TEST(convergence, lanes_that_leave_a_loop_wait_for_the_rest) {
  expect_from_threads(uneven_nested_loops, 64, [](int thread) {
    const std::array quarters{0, 3, 3 + 2, 3 + 2 + 1};
    return 2 * (quarters.at(static_cast<std::size_t>(thread % 4)) * warpSize / 4 + 1000 * warpSize);
  });
}

__global__ void continue_in_for(int* out) {
  for (int round = 0; round < 3; ++round) {
    out[threadIdx.x] += active_lanes();
    if (my_lane() < 8) continue;
    out[threadIdx.x] += active_lanes();
  }
}

__global__ void continue_in_while(int* out) {
  int round = 0;
  while (round++ < 3) {
    out[threadIdx.x] += active_lanes();
    if (my_lane() < 8) continue;
    out[threadIdx.x] += active_lanes();
  }
}

int lanes_seen_with_continue(int thread) { return 3 * (lane_of(thread) < 8 ? warpSize : 2 * warpSize - 8); }

TEST(convergence, lanes_that_continue_a_for_loop_wait_for_the_next_round) {
  expect_from_threads(continue_in_for, 64, lanes_seen_with_continue);
}

TEST(convergence, lanes_that_continue_a_while_loop_wait_for_the_next_round) {
  expect_from_threads(continue_in_while, 64, lanes_seen_with_continue);
}

__global__ void vote_in_loop_condition(int* out) {
  int left = my_lane() % 3;
  while (__any(left) != 0) {
    if (left > 0) left -= __all(1);
    ++out[threadIdx.x];
  }
}

TEST(convergence, a_vote_can_be_the_loops_condition) {
  expect_from_threads(vote_in_loop_condition, 70, [](int /*thread*/) { return 2; });
}

__global__ void atomic_then_shuffle(int* out) {
  int ticket = 0;
  if (my_lane() == 3) {
    __threadfence();
    ticket = atomicAdd(&out[threadIdx.x], 0) + 9;
  }
  out[threadIdx.x] = __shfl(ticket, 3);
}

TEST(convergence, a_shuffle_waits_for_lanes_that_merely_yielded) {
  expect_from_threads(atomic_then_shuffle, 128, [](int /*thread*/) { return 9; });
}

__global__ void vote_in_own_round() {
  for (unsigned round = 0; round < 2; ++round)
    if (threadIdx.x % 2 == round) __ballot_sync(~0ULL, 1);
}

TEST(convergence, a_mask_joins_different_rounds_of_a_loop_only_on_nvidia) {
  for (const target gpu : {target::gfx1030, target::sm_90}) {
    const scope run({.target = gpu});
    hipLaunchKernelGGL(vote_in_own_round, 1, 32, 0, nullptr);
    EXPECT_EQ(kinds(run), gpu == target::sm_90 ? "" : "collective-mismatch");
  }
}

__global__ void vote_after_uneven_inner_loop(int* out) {
  unsigned tries = 0;
  int votes = 0;
  while (true) {
    while (++tries % (1 + threadIdx.x % 3) != 0) {
    }
    votes += __all_sync(~0ULL, 1);
    if (votes == 3) break;
  }
  out[threadIdx.x] = votes;
}

TEST(convergence, a_mask_joins_lanes_after_an_inner_loop_that_starts_where_the_outer_does) {
  expect_from_threads(vote_after_uneven_inner_loop, 64, [](int /*thread*/) { return 3; });
}

__global__ void every_shuffle(int4* out) {
  const auto thread = static_cast<int>(threadIdx.x);
  out[thread] = make_int4(__shfl(thread, 9, 8), __shfl_up(thread, 3, 16), __shfl_down_sync(~0ULL, thread, 2),
                          __shfl_xor(thread, 4, 4));
}

TEST(shuffle, stays_within_its_segment) {
  expect_from_threads(every_shuffle, 128, [](int thread) {
    return make_int4(thread / 8 * 8 + 1, thread % 16 < 3 ? thread : thread - 3,
                     lane_of(thread) + 2 < warpSize ? thread + 2 : thread, thread & ~4);
  });
}

__global__ void read_exited_lanes(int* out) {
  if (threadIdx.x >= 20) return;
  out[threadIdx.x] = __shfl_down(7, 16, 32);  // the shuffle
}

TEST(inactive_lane, warns_and_reads_zero_on_amd) {
  under_every_schedule([](const scope& run) {
    const buffer<int> out(20);
    hipLaunchKernelGGL(read_exited_lanes, 1, 32, 0, nullptr, out);
    EXPECT_EQ(out.read(), table(20, [](int lane) { return lane < 4 || lane >= 16 ? 7 : 0; }));
    ASSERT_EQ(kinds(run), "inactive-lane");
    const finding found = run.findings()[0];
    EXPECT_EQ(found.severity, severity::warning);
    EXPECT_EQ(found.count, 12);
    EXPECT_EQ(found.cause, "lane 20 has exited, so the value is 0");
    EXPECT_TRUE(is_at(found.sides[0], "the shuffle"));
  });
}

__global__ void lockstep_scan(int* out) {
  __shared__ volatile int sums[32];
  const unsigned lane = threadIdx.x;
  sums[lane] = 1;
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    if (lane >= distance) sums[lane] = sums[lane] + sums[lane - distance];
  }
  out[lane] = sums[31 - lane];
}

TEST(lockstep, volatile_shared_accesses_give_the_hardwares_result) {
  under_every_schedule([](const scope& /*run*/) {
    const buffer<int> out(32);
    hipLaunchKernelGGL(lockstep_scan, 1, 32, 0, nullptr, out);
    EXPECT_EQ(out.read(), table(32, [](int lane) { return 32 - lane; }));
  });
}

}  // namespace
}  // namespace lanewise::sim::testing
