// Loops that never end, and slow ones that do.

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

using kernel_on_flags = void (*)(int*);

template <class Body>
__global__ void run_lambda(int* flags) {
  Body{}(flags);
}

/// Takes a lambda in place of a kernel.
struct lambda_kernel {
  template <class Body>
  lambda_kernel(Body /*body*/) : kernel(run_lambda<Body>) {}

  kernel_on_flags kernel;
};

void expect_hang(lambda_kernel body, const std::string& evidence, const options& chosen) {
  const scope run(chosen);
  const buffer<int> flags(4);
  hipLaunchKernelGGL(body.kernel, 2, 65, 0, nullptr, flags);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorLaunchTimeOut);
  ASSERT_EQ(kinds(run), "no-progress");
  EXPECT_TRUE(has_text(run.findings()[0].cause, evidence));
}

/// The kernel must end with `flags[0]` set to `result`.
void expect_end(lambda_kernel body, unsigned blocks, unsigned threads, int result, target gpu = target::gfx90a) {
  for (const schedule order : {schedule::in_order, schedule::reverse, schedule::random}) {
    const scope run({.target = gpu, .schedule = order});
    const buffer<int> flags(4);
    hipLaunchKernelGGL(body.kernel, blocks, threads, 0, nullptr, flags);
    EXPECT_EQ(flags.read()[0], result);
  }
}

TEST(no_progress, sees_a_repeated_state_in_each_kind_of_wait) {
  const std::array<lambda_kernel, 6> waits{
      [](int* flags) {
        while (atomicCAS(flags, 1, 2) != 1) __nanosleep(10);
      },
      [](int* flags) {
        volatile int* const flag = flags;
        while (*flag == 0) continue;
      },
      [](int* flags) {
        while (__ballot(atomicOr(flags, 0)) == 0) continue;
      },
      [](int* flags) {
        while (atomicAdd(&flags[0], 0) + atomicAdd(&flags[1], 0) + atomicAdd(&flags[2], 0) == 0) continue;
      },
      [](int* flags) {
        while (threadIdx.x == 0 && __ldg(flags) == 0) continue;
      },
      [](int* flags) {
        while (__syncthreads_or(threadIdx.x == 0 ? atomicAdd(flags, 0) : 0) == 0) continue;
      },
  };
  for (const lambda_kernel& wait : waits) {
    SCOPED_TRACE(&wait - waits.data());
    expect_hang(wait, "same state", {.step_budget = 1U << 26U});
  }
}

TEST(no_progress, falls_back_on_the_step_budget_when_state_keeps_changing) {
  const options brief{.step_budget = 1U << 20U};
  expect_hang(
      [](int* flags) {
        while (atomicAdd(flags, 0) == 0) atomicAdd(flags + 1, 1);
      },
      "in 1048576 steps", brief);
  expect_hang(
      [](int* flags) {
        for (unsigned odd = 1; odd != __ldg(reinterpret_cast<unsigned*>(flags));) odd += 2;
      },
      "in 1048576 steps", brief);
}

TEST(progress, a_poll_that_counts_its_tries_is_not_stuck) {
  expect_end(
      [](int* flags) {
        int tries = 0;
        while (atomicAdd(flags + 1, 0) == 0 && tries < 20000) ++tries;
        *flags = tries;
      },
      1, 1, 20000);
  expect_end(
      [](int* flags) {
        while (atomicAdd(flags + 1, 0) == 0 && ++*flags < 20000) continue;
      },
      1, 1, 20000);
}

TEST(progress, a_wait_on_the_clock_ends) {
  expect_end(
      [](int* flags) {
        while (clock64() < 20'000'000) __nanosleep(100);
        *flags = 1;
      },
      1, 1, 1);
}

TEST(progress, a_poll_outlasts_a_long_computation) {
  expect_end(
      [](int* flags) {
        if (blockIdx.x == 0) {
          while (atomicAdd(flags, 0) == 0) continue;
          return;
        }
        int sum = 0;
        for (int step = 0; step < 5'000'000; ++step) sum += step % 2;
        atomicExch(flags, sum);
      },
      2, 1, 2'500'000);
}

TEST(progress, nvidias_threads_take_turns_at_a_lock) {
  expect_end(
      [](int* flags) {
        while (atomicCAS(flags + 1, 0, 1) != 0) continue;
        __threadfence();
        ++*flags;
        __threadfence();
        atomicExch(flags + 1, 0);
      },
      2, 70, 140, target::sm_90);
}

TEST(progress, a_lane_can_wait_for_a_later_lane_of_its_wave) {
  expect_end(
      [](int* flags) {
        volatile int* const flag = flags;
        if (threadIdx.x == 0) {
          while (*flag == 0) continue;
        } else {
          *flag = 5;
        }
      },
      1, 3, 5);
}

TEST(progress, a_vote_does_not_wait_for_a_lane_that_polls_further_on) {
  expect_end(
      [](int* flags) {
        if (threadIdx.x != 0) atomicExch(flags, static_cast<int>(__ballot(1)));
        while (atomicAdd(flags, 0) == 0) continue;
      },
      1, 3, 0b110);
}

TEST(progress, reaching_new_memory_renews_the_budget) {
  const scope run({.step_budget = 20'000});
  const buffer<int> items(50'000);
  const lambda_kernel fill = [](int* out) {
    for (int index = 0; out[49'999] == 0; ++index) out[index] = 1;
  };
  hipLaunchKernelGGL(fill.kernel, 1, 1, 0, nullptr, items);
  EXPECT_EQ(items.read().back(), 1);
}

}  // namespace
}  // namespace lanewise::sim::testing
