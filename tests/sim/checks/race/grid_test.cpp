// Races between the blocks of one launch.

#include <lanewise/backend.hpp>

#include "fixture.hpp"

namespace race_test {
namespace {

enum class fence : std::uint8_t { none, block, device };

template <fence Fence>
__device__ void issue() {
  if (Fence == fence::block) __threadfence_block();
  if (Fence == fence::device) __threadfence();
}

/// The first block to arrive hands a value to the second.
template <fence Writer, fence Reader, class Data = unsigned, bool VolatileFlag = false>
__global__ void hand_over(unsigned* data, unsigned* flags) {
  Data* const value = data;
  volatile unsigned* const flag = flags;
  if (atomicAdd(&flags[1], 1U) == 0) {
    *value = 42;
    issue<Writer>();
    if (VolatileFlag) {
      *flag = 1;
    } else {
      atomicExch(flags, 1U);
    }
  } else {
    while ((VolatileFlag ? *flag : atomicAdd(flags, 0U)) == 0) {
    }
    issue<Reader>();
    data[1] = *value;
  }
}

TEST(grid_races, a_flag_needs_a_device_fence_on_each_side) {
  using enum fence;
  EXPECT_TRUE(is_silent(launch(hand_over<device, device>, 2, 1)));
  EXPECT_TRUE(finds(launch(hand_over<none, device>, 2, 1), "error global-race", "no fence between its access and"));
  EXPECT_TRUE(finds(launch(hand_over<block, device>, 2, 1), "error global-race", "has block scope"));
  EXPECT_TRUE(finds(launch(hand_over<device, none>, 2, 1), "error global-race", "no device-scope fence after it"));
  EXPECT_TRUE(finds(launch(hand_over<device, block>, 2, 1), "error global-race", "no device-scope fence after it"));
}

TEST(grid_races, volatile_stands_in_for_an_atomic_or_the_readers_fence_with_a_warning) {
  using enum fence;
  EXPECT_TRUE(finds(launch(hand_over<device, device, unsigned, true>, 2, 1), "warning volatile-race", "volatile flag"));
  EXPECT_TRUE(finds(launch(hand_over<device, none, volatile unsigned>, 2, 1), "warning volatile-race", "for a fence"));
  EXPECT_TRUE(finds(launch(hand_over<device, none, volatile unsigned, true>, 2, 1), "warning volatile-race"));
}

TEST(grid_races, volatile_does_not_stand_in_for_the_writers_fence) {
  using enum fence;
  EXPECT_TRUE(finds(launch(hand_over<none, device, volatile unsigned>, 2, 1), "error global-race"));
  EXPECT_TRUE(finds(launch(hand_over<none, device, volatile unsigned, true>, 2, 1),
                    "error global-race, warning volatile-race"));
}

/// Every thread writes a part, and the last block to finish reads them all and resets the counter.
template <bool BarrierBefore, bool BarrierAfter>
__global__ void last_block_sums(unsigned* data, unsigned* flags) {
  __shared__ bool last;
  data[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  if (BarrierBefore) __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    last = atomicAdd(flags, 1U) == gridDim.x - 1;
  }
  __syncthreads();
  if (!last) return;
  if (threadIdx.x == 0) {
    __threadfence();
    *flags = 0;
  }
  if (BarrierAfter) __syncthreads();
  unsigned sum = 0;
  for (unsigned block = 0; block < gridDim.x; ++block) sum += data[block * blockDim.x + threadIdx.x];
  flags[1 + threadIdx.x] = sum;
}

TEST(grid_races, barriers_extend_one_threads_fence_to_its_block) {
  EXPECT_TRUE(is_silent(launch(last_block_sums<true, true>, 12, 64)));
  EXPECT_TRUE(finds(launch(last_block_sums<false, true>, 12, 64), "error global-race", "no barrier lies between the"));
  EXPECT_TRUE(finds(launch(last_block_sums<true, false>, 12, 64), "error global-race"));
}

/// In the second block, lane 0 waits for the flag and lane 1 reads the value.
__global__ void hand_over_by_vote(unsigned* data, unsigned* flags) {
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    *data = 42;
    __threadfence();
    atomicExch(flags, 1U);
  }
  if (blockIdx.x == 0) return;
  while (threadIdx.x == 0 && atomicAdd(flags, 0U) == 0) {
  }
  if (threadIdx.x == 0) __threadfence();
  lanewise::detail::backend::ballot<32>(~0U, true);
  if (threadIdx.x == 1) data[1] = *data;
}

TEST(grid_races, a_vote_does_not_pass_on_what_a_lane_acquired) {
  EXPECT_TRUE(finds(launch(hand_over_by_vote, 2, 32), "error global-race", "no barrier passes that on to thread 1"));
}

template <bool Narrow>
__global__ void count(unsigned* data, unsigned* /*flags*/) {
  if (Narrow) {
    atomicAdd_block(data, 1U);
  } else {
    atomicAdd(data, 1U);
  }
}

TEST(grid_races, an_atomic_of_block_scope_races_with_another_block) {
  EXPECT_TRUE(is_silent(launch(count<false>, 4, 64)));
  EXPECT_TRUE(is_silent(launch(count<true>, 1, 64)));
  EXPECT_TRUE(finds(launch(count<true>, 2, 64), "error global-race", "atomic of block scope"));
}

template <fence Fence>
__global__ void count_under_lock(unsigned* data, unsigned* flags) {
  while (atomicCAS(flags, 0U, 1U) != 0) {
  }
  issue<Fence>();
  ++*data;
  issue<Fence>();
  atomicExch(flags, 0U);
}

TEST(grid_races, a_lock_needs_its_fences) {
  EXPECT_TRUE(is_silent(launch(count_under_lock<fence::device>, 40, 1)));
  EXPECT_TRUE(finds(launch(count_under_lock<fence::none>, 40, 1), "error global-race"));
}

/// All blocks read one word. All but `Silent` then report to the last, which overwrites it.
template <unsigned Silent>
__global__ void overwrite_after_readers(unsigned* data, unsigned* flags) {
  data[1 + blockIdx.x * blockDim.x + threadIdx.x] = *data;
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (blockIdx.x != Silent) __threadfence();
  if (atomicAdd(flags, 1U) != gridDim.x - 1) return;
  __threadfence();
  *data = 1;
}

TEST(grid_races, one_unordered_reader_among_many_is_found) {
  EXPECT_TRUE(is_silent(launch(overwrite_after_readers<~0U>, 30, 33)));
  const auto found = findings_of(launch(overwrite_after_readers<3>, 30, 33));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].sides.at(1).thread->block, 3U);
}

}  // namespace
}  // namespace race_test
