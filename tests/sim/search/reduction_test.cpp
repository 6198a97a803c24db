// The reduced search against the unreduced one, on generated programs.

#include <lanewise/sim/explore.hpp>

#include <cstdint>
#include <cstdlib>
#include <random>
#include <set>
#include <span>

#include "tests/sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

constexpr unsigned wave_size = 32;
constexpr unsigned most_waves = 4;
constexpr unsigned longest = 3;
constexpr unsigned lanes = 2;
constexpr unsigned words = 2;
constexpr unsigned base = 64;  ///< A thread's record has a digit for each instruction.

enum class verb : std::uint8_t { rest, load, store, add, swap_if_zero, fence, store_if_seen, await, store_one, clear };

struct instruction {
  verb does = verb::rest;
  unsigned word = 0;
  int order = __ATOMIC_RELAXED;
};

struct program {
  unsigned blocks = 0;
  unsigned waves_in_block = 0;
  unsigned barrier_before = longest;
  std::optional<unsigned> resident;
  instruction code[most_waves][lanes][longest]{};
};

/// Returns all that the thread has seen so far.
unsigned perform(const instruction& next, unsigned* memory, unsigned mark, unsigned seen) {
  constexpr int device = __HIP_MEMORY_SCOPE_AGENT;
  unsigned* const at = memory + next.word;
  unsigned found = 0;
  switch (next.does) {
    case verb::load:
      found = __hip_atomic_load(at, next.order, device);
      break;
    case verb::await:
      while ((found = __hip_atomic_load(at, next.order, device)) == 0) {
      }
      break;
    case verb::store_if_seen:
    case verb::store:
      if (next.does == verb::store || seen != 0) __hip_atomic_store(at, mark, next.order, device);
      break;
    case verb::store_one:
    case verb::clear:
      __hip_atomic_store(at, next.does == verb::clear ? 0U : 1U, next.order, device);
      break;
    case verb::add:
      found = __hip_atomic_fetch_add(at, mark, next.order, device);
      break;
    case verb::swap_if_zero:
      __hip_atomic_compare_exchange_strong(at, &found, mark, next.order, next.order, device);
      break;
    case verb::fence:
      __builtin_amdgcn_fence(next.order, "agent");
      break;
    case verb::rest:
      break;
  }
  return (seen * base) + found;
}

void interpret(const program* given, unsigned* memory) {
  const unsigned wave = (blockIdx.x * given->waves_in_block) + (threadIdx.x / wave_size);
  const unsigned lane = threadIdx.x % wave_size;
  const unsigned me = (wave * lanes) + lane;
  unsigned seen = 0;
  for (unsigned place = 0; place < longest; ++place) {
    if (place == given->barrier_before) __syncthreads();
    if (lane < lanes) seen = perform(given->code[wave][lane][place], memory, 1 + (me * longest) + place, seen);
  }
  if (lane < lanes) memory[words + me] = seen;
}

using enum verb;

constexpr std::array any_verbs{load, load, load,         load,  load,  store,         store,         store, store,
                               add,  add,  swap_if_zero, fence, fence, store_if_seen, store_if_seen, await};
/// Loops that spin, and stores that repeat a value.
constexpr std::array flag_verbs{load,      load,      await, await,         store_one, store_one, store_one,
                                store_one, store_one, store, store_if_seen, fence,     clear,     store};

program generate(std::uint64_t seed, std::span<const verb> verbs, unsigned steps, unsigned busy_lanes = lanes) {
  std::mt19937_64 random(seed);
  const auto below = [&](unsigned count) { return static_cast<unsigned>(random() % count); };
  program made{.waves_in_block = below(4) == 0 ? 2U : 1U, .resident = {}};
  made.blocks = made.waves_in_block == 2 ? 1 + below(2) : 2 + below(3);
  if (made.waves_in_block == 2) made.barrier_before = below(longest + 1);
  if (below(8) == 0) made.resident = 1 + below(2);
  constexpr std::array orders{__ATOMIC_RELAXED, __ATOMIC_RELAXED, __ATOMIC_ACQ_REL, __ATOMIC_SEQ_CST};
  for (; steps > 0; --steps) {
    const unsigned wave = below(made.blocks * made.waves_in_block);
    const unsigned place = below(longest);
    for (unsigned lane = 0; lane == 0 || (lane < busy_lanes && below(4) == 0); ++lane) {
      made.code[wave][lane][place] = {verbs[below(static_cast<unsigned>(verbs.size()))], below(words),
                                      orders.at(below(orders.size()))};
    }
  }
  return made;
}

struct verdict {
  exploration search;
  std::set<std::vector<unsigned>> outcomes;
};

verdict search(const program& made, bool reduce) {
  verdict found;
  const buffer<program> given(1, made);
  const auto test = [&](const scope& /*run*/) {
    const buffer<unsigned> memory(words + (most_waves * lanes));
    hipLaunchKernelGGL(interpret, made.blocks, ((made.waves_in_block - 1) * wave_size) + lanes, 0, nullptr, given,
                       memory);
    if (hipDeviceSynchronize() == hipSuccess) found.outcomes.insert(memory.read());
    return true;
  };
  found.search = explore({.target = target::gfx1030, .resident = made.resident}, test,
                         {.max_executions = 20'000, .reduce = reduce});
  return found;
}

unsigned setting(const char* name, unsigned otherwise) {
  const char* const text = std::getenv(name);
  return text != nullptr ? static_cast<unsigned>(std::stoul(text)) : otherwise;
}

void expect_agreement(std::span<const verb> verbs, unsigned usual_programs) {
  const unsigned programs = setting("LANEWISE_PROGRAMS", usual_programs);
  unsigned compared = 0;
  unsigned hangs = 0;
  std::uint64_t full_executions = 0;
  std::uint64_t reduced_executions = 0;
  for (unsigned seed = 0; seed < programs; ++seed) {
    SCOPED_TRACE(seed);
    const program made = generate(seed, verbs, setting("LANEWISE_STEPS", 6));
    const verdict full = search(made, false);
    if (!full.search.complete && !full.search.failed) continue;
    const verdict reduced = search(made, true);
    ASSERT_EQ(reduced.search.reason, full.search.reason);
    if (full.search.failed) {
      ASSERT_EQ(reduced.search.findings.at(0).kind, finding_kind::no_progress);
      ++hangs;
      continue;
    }
    ASSERT_EQ(reduced.outcomes, full.outcomes);
    ++compared;
    full_executions += full.search.executions;
    reduced_executions += reduced.search.executions;
  }
  std::printf("%u programs agree, in %lu executions against %lu; %u more hang in both searches\n", compared,
              reduced_executions, full_executions, hangs);
  EXPECT_GT(compared, programs * 2 / 3);
  EXPECT_GT(hangs, 0);
  EXPECT_LT(reduced_executions * 3, full_executions);
}

TEST(reduction, finds_the_same_outcomes_and_hangs_in_fewer_executions) { expect_agreement(any_verbs, 200); }
TEST(reduction, finds_the_same_with_repeated_stores_and_spins) { expect_agreement(flag_verbs, 60); }

/// The program with a single load for each loop, and its outcomes in which none of those would have gone round again.
std::set<std::vector<unsigned>> outcomes_without_loops(const program& made) {
  program straight = made;
  for (auto& wave : straight.code)
    for (instruction& each : wave[0]) each.does = each.does == await ? load : each.does;
  std::set<std::vector<unsigned>> outcomes = search(straight, false).outcomes;
  std::erase_if(outcomes, [&](const std::vector<unsigned>& memory) {
    for (unsigned wave = 0; wave < most_waves; ++wave) {
      unsigned seen = memory[words + (wave * lanes)];
      for (unsigned place = longest; place-- > 0; seen /= base)
        if (made.code[wave][0][place].does == await && seen % base == 0) return true;
    }
    return false;
  });
  return outcomes;
}

// The unreduced search drops spin iterations too, so this holds that rule to programs that have none.
TEST(reduction, gives_a_loop_the_outcomes_of_its_last_round) {
  const unsigned programs = setting("LANEWISE_PROGRAMS", 100);
  unsigned compared = 0;
  for (unsigned seed = 0; seed < programs; ++seed) {
    SCOPED_TRACE(seed);
    const program made = generate(seed, flag_verbs, setting("LANEWISE_STEPS", 6), 1);
    const verdict reduced = search(made, true);
    if (!reduced.search.complete) continue;
    ASSERT_EQ(reduced.outcomes, outcomes_without_loops(made));
    ++compared;
  }
  EXPECT_GT(compared, programs / 2);
}

/// Blocks of one thread, each with its own instructions.
program written(std::initializer_list<std::initializer_list<instruction>> blocks) {
  program made{.waves_in_block = 1, .resident = {}};
  for (const auto& code : blocks) std::ranges::copy(code, made.code[made.blocks++][0]);
  return made;
}

/// How many executions the reduced search takes, to find what the unreduced one does.
std::uint64_t executions_of(const program& made) {
  const verdict reduced = search(made, true);
  EXPECT_TRUE(reduced.search.complete) << reduced.search.reason;
  EXPECT_EQ(reduced.outcomes, search(made, false).outcomes);
  return reduced.search.executions;
}

TEST(reduction, reads_one_of_the_stores_that_look_alike) {
  EXPECT_EQ(executions_of(written({{{store_one}, {store_one}, {store_one}}, {{load}}})), 2);
  EXPECT_EQ(executions_of(written({{{store_one}, {store}, {store_one}}, {{load}}})), 4);
}

TEST(reduction, tells_a_store_that_releases_from_its_repetition) {
  // Only the second flag lets the reader miss the data.
  constexpr int ordered = __ATOMIC_ACQ_REL;
  EXPECT_EQ(
      executions_of(written({{{store, 1}, {store_one, 0, ordered}, {store_one}}, {{load, 0, ordered}, {load, 1}}})), 5);
}

TEST(reduction, ends_an_execution_whose_stale_poll_leads_back) {
  // Block 2 reads its 3 values after each way out of the loop of block 1, but not after the one that leads back. How
  // many ways there are depends on when the registers repeat.
  EXPECT_EQ(executions_of(written({{{store}, {store, 1}, {store, 1}}, {{await}}, {{load, 1}}})) % 3, 1);
}

TEST(reduction, goes_on_from_a_spin_to_the_store_that_ends_it) {
  // Block 0 polls first. Only if block 1 then goes on is its stale load tried.
  EXPECT_GT(executions_of(written({{{store, 1}, {await}}, {{clear}, {load, 1}, {store}}})), 1);
}

}  // namespace
}  // namespace lanewise::sim::testing
