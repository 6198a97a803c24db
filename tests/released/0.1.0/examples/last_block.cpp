// The kernel of docs/memory-model.md, run under the checks as docs/simulator.md shows.

#include <lanewise/sim.hpp>

#include <gtest/gtest.h>

#include "example.hpp"

namespace sim = lanewise::sim;

namespace {

constexpr unsigned blocks = 4;
constexpr unsigned threads = 64;
constexpr unsigned size = blocks * threads;

/// Thread 0 adds all the items into the first.
__device__ void total(unsigned* partial) {
  if (threadIdx.x != 0) return;
  for (unsigned i = 1; i < size; ++i) partial[0] += partial[i];
}

/// The last block to arrive totals what all have written.
__global__ void my_kernel(unsigned* partial, unsigned* arrived) {
  __shared__ bool last;
  const unsigned index = (blockIdx.x * blockDim.x) + threadIdx.x;
  const unsigned mine = index + 1;
  // clang-format off
  partial[index] = mine;
  __threadfence();                                   // Or in thread 0 alone, after the barrier.
  __syncthreads();
  if (threadIdx.x == 0) last = atomicAdd(arrived, 1) == gridDim.x - 1;
  __syncthreads();
  if (last) { __threadfence(); total(partial); }     // No race.
  // clang-format on
}

TEST(last_block, totals_without_a_race) {
  const sim::scope run({.target = lanewise::target::gfx1030, .schedule = sim::schedule::random, .seed = 7});
  const device_array<unsigned> items(size);
  const device_array<unsigned> arrived{0};
  hipLaunchKernelGGL(my_kernel, blocks, threads, 0, nullptr, items.data(), arrived.data());
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_TRUE(run.findings().empty()) << run.replay_token();
  expect(items.data(), {size * (size + 1) / 2});
}

}  // namespace
