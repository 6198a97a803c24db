#include <lanewise/lane/atomic.hpp>
#include <lanewise/sim/explore.hpp>

#include <array>
#include <functional>
#include <set>
#include <stdexcept>

#include "tests/sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

using kernel = void (*)(unsigned*);
using memory = std::vector<unsigned>;

unsigned load(const unsigned* at) { return atomic_load<memory_order::relaxed, memory_scope::device>(at); }
void store(unsigned* at, unsigned value) { atomic_store<memory_order::relaxed, memory_scope::device>(at, value); }

/// The four words that the kernel leaves, or none if it fails.
memory run(kernel body, unsigned blocks, unsigned threads = 1) {
  const buffer<unsigned> words(4);
  hipLaunchKernelGGL(body, blocks, threads, 0, nullptr, words);
  return hipDeviceSynchronize() == hipSuccess ? words.read() : memory{};
}

struct survey : exploration {
  std::set<memory> outcomes;
};

survey survey_of(kernel body, unsigned blocks, const options& chosen = {}, const search_options& search = {}) {
  std::set<memory> outcomes;
  const auto test = [&](const scope& /*run*/) {
    outcomes.insert(run(body, blocks));
    return true;
  };
  const exploration result = explore(chosen, test, search);
  return {result, outcomes};
}

void take_ticket(unsigned* words) { words[1 + blockIdx.x] = atomicAdd(words, 1); }

TEST(explore, runs_each_order_of_tickets_once) {
  const survey all = survey_of(take_ticket, 3);
  EXPECT_TRUE(all.complete);
  EXPECT_EQ(all.reason, "");
  EXPECT_EQ(all.executions, 6);
  EXPECT_EQ(all.outcomes.size(), 6);
}

TEST(explore, starts_blocks_in_every_order) {
  const survey all = survey_of(take_ticket, 3, {.resident = 1});
  EXPECT_TRUE(all.complete);
  EXPECT_EQ(all.outcomes.size(), 6);
}

TEST(explore, is_complete_only_if_its_limit_cut_nothing_off) {
  EXPECT_TRUE(survey_of(take_ticket, 3, {}, {.max_executions = 6}).complete);
  const survey cut = survey_of(take_ticket, 3, {}, {.max_executions = 5});
  EXPECT_EQ(cut.executions, 5);
  EXPECT_FALSE(cut.complete);
  EXPECT_FALSE(cut.failed);
  EXPECT_EQ(cut.reason, "it reached its limit of executions");
}

TEST(explore, gives_a_token_for_the_execution_that_fails) {
  const kernel lose_update = [](unsigned* words) { store(words, load(words) + 1); };
  const exploration lost = explore({}, [&](const scope& /*run*/) { return run(lose_update, 3)[0] != 1; });
  EXPECT_TRUE(lost.failed);
  EXPECT_FALSE(lost.complete);
  const scope again({.replay = lost.replay});
  EXPECT_EQ(run(lose_update, 3)[0], 1);
}

void wait_for_previous(unsigned* words) {
  while (load(words) != blockIdx.x) __builtin_amdgcn_s_sleep(1);  // waits
  store(words, blockIdx.x + 1);
}

TEST(explore, finishes_a_polling_loop) {
  const survey all = survey_of(wait_for_previous, 3);
  EXPECT_TRUE(all.complete) << all.reason;
  EXPECT_EQ(all.outcomes, (std::set<memory>{{3, 0, 0, 0}}));
}

TEST(explore, finds_the_start_order_that_hangs) {
  const survey all = survey_of(wait_for_previous, 3, {.resident = 2});
  ASSERT_EQ(all.findings.size(), 1);
  EXPECT_EQ(all.findings[0].kind, finding_kind::no_progress);
  EXPECT_TRUE(is_at(all.findings[0].sides.at(0), "waits"));
  const scope again({.replay = all.findings[0].replay});
  EXPECT_EQ(run(wait_for_previous, 3), memory{});
  EXPECT_EQ(kinds(again), "no-progress");
}

TEST(explore, finishes_a_spin_lock) {
  const kernel locked = [](unsigned* words) {
    while (atomicCAS(words, 0, 1) != 0) {
    }
    __threadfence();
    words[1] = (10 * words[1]) + blockIdx.x + 1;
    __threadfence();
    atomicExch(words, 0);
  };
  const survey all = survey_of(locked, 3);
  EXPECT_TRUE(all.complete) << all.reason;
  EXPECT_EQ(all.outcomes.size(), 6);
}

TEST(explore, follows_a_loop_that_counts_its_polls) {
  const kernel impatient = [](unsigned* words) {
    if (blockIdx.x == 0) {
      store(words, 1);
      return;
    }
    unsigned polls = 0;
    while (polls < 5 && load(words) == 0) ++polls;
    words[1] = polls;
  };
  const survey all = survey_of(impatient, 2);
  EXPECT_TRUE(all.complete) << all.reason;
  EXPECT_EQ(all.outcomes.size(), 6);
}

/// Block 1 runs `Loop` over the words 1, 2, 3, 0, and then may or may not see a store of block 0.
template <void (*Loop)(unsigned*)>
void expect_to_get_past() {
  const kernel both = [](unsigned* words) {
    if (blockIdx.x == 0) {
      store(words, 1);
      return;
    }
    __shared__ unsigned list[4];
    for (unsigned index = 0; index < 4; ++index) list[index] = (index + 1) % 4;
    load(list);
    Loop(list);
    words[1] = load(words);
  };
  const survey all = survey_of(both, 2);
  EXPECT_TRUE(all.complete) << all.reason;
  EXPECT_EQ(all.outcomes, (std::set<memory>{{1, 0, 0, 0}, {1, 1, 0, 0}}));
}

// All that differs between the rounds of these loops is an argument of the atomic, which is in a scratch register.

// NOLINTBEGIN(readability-non-const-parameter): they share a signature, and one writes through a builtin.
[[gnu::noinline]] void follow_links(unsigned* list) {
  for (unsigned index = 0; (index = __atomic_load_n(list + index, __ATOMIC_RELAXED)) != 0;) continue;
}

[[gnu::noinline]] void offer_what_was_found(unsigned* list) {
  for (unsigned found = 0; found != 3;) found = __atomic_fetch_or(list, found << 1U, __ATOMIC_RELAXED);
}
// NOLINTEND(readability-non-const-parameter)

TEST(explore, follows_a_loop_whose_state_is_an_address) { expect_to_get_past<follow_links>(); }
TEST(explore, follows_a_loop_whose_state_is_an_operand) { expect_to_get_past<offer_what_was_found>(); }

TEST(explore, tries_a_repeated_flag_before_volatile_data) {
  const kernel unfenced = [](unsigned* words) {
    volatile unsigned* const data = words + 1;
    if (blockIdx.x == 0) {
      *data = 1;
      store(words, 1);
      store(words, 1);
    } else if (load(words) == 1) {
      words[2] = *data;
    }
  };
  const survey all = survey_of(unfenced, 2);
  ASSERT_EQ(all.findings.size(), 1);
  EXPECT_EQ(all.findings[0].kind, finding_kind::global_race);
}

void expect_limit(const exploration& search, const std::string& reason) {
  EXPECT_FALSE(search.complete);
  EXPECT_FALSE(search.failed);
  EXPECT_EQ(search.reason, reason);
}

TEST(explore, admits_that_it_gave_up_on_a_loop) {
  const std::string reason = "a wave keeps waiting without coming back to the same state";
  const kernel counting = [](unsigned* words) {
    if (blockIdx.x == 0) {
      store(words, 1);
      return;
    }
    while (load(words) == 0) ++words[1];
  };
  expect_limit(survey_of(counting, 2), reason);
  const kernel sleeping = [](unsigned* /*words*/) {
    for (int nap = 0; nap < 1000; ++nap) __builtin_amdgcn_s_sleep(1);
  };
  expect_limit(survey_of(sleeping, 1), reason);
}

TEST(explore, admits_its_other_limits) {
  expect_limit(survey_of([](unsigned* words) { atomicAdd(words, 1); }, 64),
               "a launch has more than 63 waves, and ran in order only");
  const kernel long_run = [](unsigned* words) {
    for (int step = 0; step < 20'000; ++step) atomicAdd(words, 1);
  };
  expect_limit(survey_of(long_run, 1), "an execution has more than 16384 choices");
  const kernel many_stores = [](unsigned* words) {
    for (unsigned value = 0; blockIdx.x == 0 && value < 20; ++value) store(words, value);
    if (blockIdx.x == 1) words[1] = load(words);
  };
  expect_limit(survey_of(many_stores, 2), "a load could miss more than 15 stores");
  const kernel mixed = [](unsigned* words) {
    if (blockIdx.x == 0) atomicAdd(reinterpret_cast<unsigned long long*>(words), 1ULL);
    if (blockIdx.x == 1) atomicAdd(words + 1, 1);
  };
  expect_limit(survey_of(mixed, 2), "atomic or volatile accesses of different sizes overlap");

  unsigned blocks = 3;
  expect_limit(explore({}, [&](const scope& /*run*/) { return !run(take_ticket, std::exchange(blocks, 2)).empty(); }),
               "the program does not repeat itself under the same choices");
}

TEST(explore, admits_that_it_does_not_interleave_streams) {
  const auto search = [](bool waits) {
    return explore({}, [&](const scope& /*run*/) {
      const kernel increment = [](unsigned* word) { store(word, load(word) + 1); };
      const buffer<unsigned> total(1);
      std::array<hipStream_t, 2> streams{};
      for (hipStream_t& stream : streams) {
        EXPECT_EQ(hipStreamCreate(&stream), hipSuccess);
        hipLaunchKernelGGL(increment, 1, 1, 0, stream, total);
        if (waits && hipStreamSynchronize(stream) != hipSuccess) return false;
      }
      const bool is_right = total.read()[0] == 2;
      for (hipStream_t stream : streams) EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
      return is_right;
    });
  };
  EXPECT_TRUE(search(true).complete);
  expect_limit(search(false), "work that no stream orders shares an atomic or volatile word, and was not interleaved");
}

TEST(explore, admits_that_it_does_not_search_an_inner_scope) {
  const auto test = [](const scope& /*run*/) {
    const scope inner;
    return !run(take_ticket, 3).empty();
  };
  expect_limit(explore({}, test), "the program opens a scope of its own, which was not searched");
}

TEST(explore, finds_a_flag_that_was_never_cleared) {
  const auto search = [](bool clears) {
    return explore({}, [&](const scope& /*run*/) {
      unsigned* flag = nullptr;
      if (hipMalloc(&flag, sizeof *flag) != hipSuccess) return false;
      if (clears && hipMemset(flag, 0, sizeof *flag) != hipSuccess) return false;
      const kernel hand_over = [](unsigned* word) {
        if (blockIdx.x == 0) store(word, 1);
        while (load(word) != 1) __builtin_amdgcn_s_sleep(1);
      };
      hipLaunchKernelGGL(hand_over, 2, 1, 0, nullptr, flag);
      return hipFree(flag) == hipSuccess;
    });
  };
  EXPECT_TRUE(search(true).complete);
  const exploration faulty = search(false);
  ASSERT_EQ(faulty.findings.size(), 1);
  EXPECT_EQ(faulty.findings[0].kind, finding_kind::uninitialized_read);
  EXPECT_EQ(faulty.findings[0].cause, "nothing orders the first store to it before this load");
}

TEST(explore, refuses_what_it_cannot_do) {
  const auto pass = [](const scope& /*run*/) { return true; };
  EXPECT_THROW(scope({.schedule = schedule::exhaustive}), std::invalid_argument);
  EXPECT_THROW(explore({.replay = "1:gfx90a:random:1"}, pass), std::invalid_argument);
  EXPECT_THROW(explore({}, pass, {.max_executions = 0}), std::invalid_argument);
}

}  // namespace
}  // namespace lanewise::sim::testing
