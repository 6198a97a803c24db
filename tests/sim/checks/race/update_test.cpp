// Updates without atomics, and compare-and-swap loops. This file is built as lanewise-hipcc builds, so that branches
// and the rounds of loops are seen.

#include "fixture.hpp"

namespace race_test {
namespace {

constexpr std::string_view lost = "in the same step";

template <class Word>
__global__ void count_in_pairs(unsigned* data, unsigned* /*flags*/) {
  Word* const count = data + threadIdx.x / 2;
  *count = *count + 1;
}

TEST(lost_updates, are_errors_even_between_two_lanes_on_amd) {
  for (const target gpu : {target::gfx90a, target::gfx1030}) {
    EXPECT_TRUE(finds(launch(count_in_pairs<unsigned>, 1, 2), "error lockstep-race", lost, gpu));
    EXPECT_TRUE(finds(launch(count_in_pairs<volatile unsigned>, 1, 2), "error lockstep-race", lost, gpu));
  }
}

__global__ void collide_in_a_later_round(unsigned* data, unsigned* flags) {
  for (unsigned uneven = 0; uneven < threadIdx.x; ++uneven) flags[threadIdx.x] = uneven;
  for (unsigned round = 0; round < 8; ++round) data[round == 5 ? 0 : 1 + threadIdx.x] += 1;
}

__global__ void keep_adding(unsigned* data, unsigned* /*flags*/) {
  volatile unsigned* const total = data;
  const unsigned mine = threadIdx.x + 1;
  for (int round = 0; round < 3; ++round) *total = *total + mine;
}

TEST(lost_updates, are_found_in_any_round_of_a_loop) {
  EXPECT_TRUE(finds(launch(keep_adding, 1, 4), "error lockstep-race", lost));
  EXPECT_TRUE(finds(launch(collide_in_a_later_round, 1, 4), "error lockstep-race", lost));
}

__global__ void take_turns(unsigned* data, unsigned* /*flags*/) {
  for (unsigned turn = 0; turn < 4; ++turn)
    if (threadIdx.x == turn) *data += 1;
}

__global__ void raise_once(unsigned* /*data*/, unsigned* flags) {
  volatile unsigned* const flag = flags;
  if (*flag == 0) *flag = 1;
}

__global__ void advance_together(unsigned* data, unsigned* /*flags*/) {
  const unsigned before = *data;
  __syncwarp();
  *data = before + 32;
}

TEST(lost_updates, do_not_include_what_lockstep_makes_safe) {
  EXPECT_TRUE(finds(launch(take_turns, 1, 4), "warning lockstep-race"));
  EXPECT_TRUE(finds(launch(raise_once, 1, 4), "warning lockstep-race, warning same-value-race"));
  EXPECT_TRUE(finds(launch(advance_together, 1, 4), "warning same-value-race"));
}

template <bool Looks>
__global__ void elect(unsigned* data, unsigned* flags) {
  volatile unsigned* const winner = flags;
  const unsigned me = threadIdx.x;
  *winner = me;
  if (Looks && *winner == me) *data = 1;
}

TEST(lost_updates, do_not_include_an_election_whose_lanes_look_who_won) {
  EXPECT_TRUE(finds(launch(elect<true>, 1, 4), "warning lockstep-race"));
  EXPECT_TRUE(finds(launch(elect<false>, 1, 4), "error lockstep-race", lost));
}

template <class Word>
__device__ void raise_to(unsigned* word, unsigned value) {
  unsigned seen = *static_cast<Word*>(word);
  while (seen < value) {
    const unsigned guess = seen;
    seen = atomicCAS(word, guess, value);
    if (seen == guess) return;
  }
}

template <class Word>
__global__ void largest(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned in_block;
  if (threadIdx.x == 0) in_block = 0;
  __syncthreads();
  raise_to<Word>(&in_block, threadIdx.x);
  raise_to<Word>(data, blockIdx.x * 64 + threadIdx.x);
  raise_to<Word>(data, 0);
}

TEST(first_guesses, may_be_plain_or_volatile_and_may_end_the_loop_at_once) {
  for (const target gpu : {target::gfx1030, target::sm_90}) {
    EXPECT_TRUE(finds(launch(largest<unsigned>, 3, 64), "", {}, gpu));
    EXPECT_TRUE(finds(launch(largest<volatile unsigned>, 3, 64), "", {}, gpu));
  }
}

__global__ void guess_beside_plain_store(unsigned* data, unsigned* /*flags*/) {
  if (blockIdx.x == 0) {
    *data = 9;
  } else {
    raise_to<unsigned>(data, 5);
  }
}

__global__ void read_after_loop(unsigned* data, unsigned* flags) {
  raise_to<unsigned>(data, 1 + blockIdx.x);
  flags[blockIdx.x] = *data;
}

__global__ void read_before_unrelated_swap(unsigned* data, unsigned* flags) {
  flags[blockIdx.x] = *data;
  atomicCAS(data, 99, 0);
  atomicAdd(data, 1);
}

TEST(first_guesses, excuse_no_other_race) {
  EXPECT_TRUE(finds(launch(guess_beside_plain_store, 2, 1), "error global-race"));
  EXPECT_TRUE(finds(launch(read_after_loop, 2, 1), "error global-race"));
  EXPECT_TRUE(finds(launch(read_before_unrelated_swap, 2, 1), "error global-race"));
}

__global__ void wait_with_plain_loads(unsigned* data, unsigned* /*flags*/) {
  if (blockIdx.x == 1) {
    atomicExch(data, 1);
    return;
  }
  while (*data == 0) {
  }
  atomicCAS(data, 1, 2);
}

TEST(first_guesses, are_not_a_loop_that_a_compiler_could_make_endless) {
  const auto found = findings_of(launch(wait_with_plain_loads, 2, 1));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].kind, sim::finding_kind::global_race);
}

}  // namespace
}  // namespace race_test
