// Updates without atomics, and compare-and-swap loops.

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

__global__ void count_up_to_a_limit(unsigned* data, unsigned* /*flags*/) {
  volatile unsigned* const count = data;
  *count = min(*count + 1, 255U);
}

__device__ unsigned get(const unsigned* word) { return *word; }
__device__ void set(unsigned* word, unsigned value) { *word = value; }
__global__ void count_through_accessors(unsigned* data, unsigned* /*flags*/) { set(data, get(data) + 1); }

TEST(lost_updates, are_found_across_calls) {
  EXPECT_TRUE(finds(launch(count_up_to_a_limit, 1, 4), "error lockstep-race", lost));
  EXPECT_TRUE(finds(launch(count_through_accessors, 1, 4), "error lockstep-race, warning lockstep-race", lost));
}

__global__ void count_after_many_stores(unsigned* data, unsigned* flags) {
  for (unsigned round = 0; round < 3000; ++round) flags[threadIdx.x] = round;
  ++*data;
}

TEST(lost_updates, are_found_after_any_number_of_other_stores) {
  EXPECT_TRUE(finds(launch(count_after_many_stores, 1, 2), "error lockstep-race", lost));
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

__global__ void advance_by_a_vote(unsigned* data, unsigned* /*flags*/) {
  volatile unsigned* const count = data;
  const unsigned before = *count;
  *count = before + static_cast<unsigned>(__popcll(__ballot(1)));
}

TEST(lost_updates, do_not_include_what_lockstep_makes_safe) {
  EXPECT_TRUE(finds(launch(advance_by_a_vote, 1, 4), "warning lockstep-race, warning same-value-race"));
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

template <bool Adds, bool Waits>
__global__ void store_then_read(unsigned* data, unsigned* flags) {
  volatile unsigned* const word = data;
  const unsigned mine = threadIdx.x + 1;
  if constexpr (Adds) {
    *word = *word + mine;
  } else {
    *word = mine;
  }
  if constexpr (Waits) __syncthreads();
  flags[threadIdx.x] = *word;
}

TEST(lost_updates, are_not_excused_by_reading_the_result) {
  EXPECT_TRUE(finds(launch(store_then_read<true, true>, 1, 4), "error lockstep-race", lost));
  EXPECT_TRUE(finds(launch(store_then_read<true, false>, 1, 4), "error lockstep-race, warning lockstep-race", lost));
  EXPECT_TRUE(finds(launch(store_then_read<false, true>, 1, 4), "error lockstep-race", lost));
}

__global__ void count_with_tags(unsigned* data, unsigned* /*flags*/) {
  volatile unsigned* const count = data;
  const unsigned tag = threadIdx.x << 27U;
  for (int item = 0; item < 2; ++item) {
    unsigned tagged = 0;
    do {
      tagged = tag | ((*count & 0x7ffffffU) + 1);
      *count = tagged;
    } while (*count != tagged);
  }
}

TEST(lost_updates, do_not_include_one_that_the_losers_make_again) {
  EXPECT_TRUE(finds(launch(count_with_tags, 1, 4), "warning lockstep-race"));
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

// NOLINTNEXTLINE(readability-non-const-parameter): `launch` fixes the signature.
__global__ void add_many_terms(unsigned* data, unsigned* flags) {
  unsigned seen = *data;
  unsigned guess = 0;
  do {
    guess = seen;
    unsigned sum = 1;
    for (const unsigned* term = flags; term != flags + 1000; term += 10)
      sum += term[0] + term[1] + term[2] + term[3] + term[4] + term[5] + term[6] + term[7] + term[8] + term[9];
    seen = atomicCAS(data, guess, guess + sum);
  } while (seen != guess);
}

TEST(first_guesses, may_come_any_number_of_loads_before_the_swap) {
  EXPECT_TRUE(is_silent(launch(add_many_terms, 3, 1)));
}

__global__ void largest_of_many(unsigned* data, unsigned* /*flags*/) {
  for (unsigned item = 0; item < 5000; ++item) raise_to<unsigned>(data, blockIdx.x + item % 3);
}

TEST(first_guesses, may_see_one_value_for_as_long_as_the_thread_gets_on) {
  EXPECT_TRUE(is_silent(launch(largest_of_many, 2, 1)));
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
