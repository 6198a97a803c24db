// Volatile flags and volatile data.

#include "fixture.hpp"

namespace race_test {
namespace {

/// Flag and value share a word, so no fence is needed. In order, nobody ever has to wait.
__global__ void chain_packed_words(unsigned* data, unsigned* flags) {
  volatile unsigned* const states = data;
  const unsigned tile = atomicAdd(flags, 1U);
  unsigned before = 0;
  while (tile > 0 && before == 0) before = states[tile - 1];
  states[tile] = before + 1;
}

TEST(volatile_races, a_polled_word_is_a_flag_even_if_it_was_already_set) {
  EXPECT_TRUE(finds(launch(chain_packed_words, 4, 1), "warning volatile-race", "volatile flag"));
}

__global__ void read_neighbour(unsigned* data, unsigned* flags) {
  volatile unsigned* const items = data;
  const unsigned block = blockIdx.x;
  items[block] = block;
  flags[block] = items[block ^ 1U];
}

TEST(volatile_races, a_word_that_nobody_waits_for_is_data) {
  EXPECT_TRUE(finds(launch(read_neighbour, 2, 1), "error global-race"));
}

__global__ void increment(unsigned* data, unsigned* /*flags*/) {
  volatile unsigned* const counter = data;
  *counter = *counter + 1 + blockIdx.x;
}

TEST(volatile_races, volatile_does_not_make_an_increment_atomic) {
  EXPECT_TRUE(finds(launch(increment, 2, 1), "error global-race"));
}

/// One wave hands a value to another, which then clears the flag.
__global__ void hand_over_in_block(unsigned* data, unsigned* /*flags*/) {
  __shared__ volatile unsigned flag;
  __shared__ unsigned value;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    value = 42;
    __threadfence_block();
    flag = 1;
  } else if (threadIdx.x == 32) {
    while (flag == 0) {
    }
    __threadfence_block();
    *data = value;
    flag = 0;
  }
}

TEST(volatile_races, a_fenced_flag_synchronises_two_waves_and_its_reader_may_clear_it) {
  EXPECT_TRUE(finds(launch(hand_over_in_block, 1, 64), "warning volatile-race"));
}

}  // namespace
}  // namespace race_test
