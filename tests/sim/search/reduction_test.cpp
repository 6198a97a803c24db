// The reduced search against the unreduced one, on generated programs.

#include <lanewise/sim/explore.hpp>

#include <cstdint>
#include <cstdlib>
#include <random>
#include <set>

#include "tests/sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

constexpr unsigned wave_size = 32;
constexpr unsigned most_waves = 4;
constexpr unsigned longest = 3;
constexpr unsigned lanes = 2;
constexpr unsigned words = 2;

enum class verb : std::uint8_t { rest, load, store, add, swap_if_zero, fence, store_if_seen, await };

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
  constexpr unsigned base = 64;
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

program generate(std::uint64_t seed, unsigned steps) {
  std::mt19937_64 random(seed);
  const auto below = [&](unsigned count) { return static_cast<unsigned>(random() % count); };
  program made{.waves_in_block = below(4) == 0 ? 2U : 1U, .resident = {}};
  made.blocks = made.waves_in_block == 2 ? 1 + below(2) : 2 + below(3);
  if (made.waves_in_block == 2) made.barrier_before = below(longest + 1);
  if (below(8) == 0) made.resident = 1 + below(2);
  using enum verb;
  constexpr std::array verbs{load, load, load,         load,  load,  store,         store,         store, store,
                             add,  add,  swap_if_zero, fence, fence, store_if_seen, store_if_seen, await};
  constexpr std::array orders{__ATOMIC_RELAXED, __ATOMIC_RELAXED, __ATOMIC_ACQ_REL, __ATOMIC_SEQ_CST};
  for (; steps > 0; --steps) {
    const unsigned wave = below(made.blocks * made.waves_in_block);
    const unsigned place = below(longest);
    for (unsigned lane = 0; lane == 0 || (lane < lanes && below(4) == 0); ++lane) {
      made.code[wave][lane][place] = {verbs.at(below(verbs.size())), below(words), orders.at(below(orders.size()))};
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

TEST(reduction, finds_the_same_outcomes_and_hangs_in_fewer_executions) {
  const unsigned programs = setting("LANEWISE_PROGRAMS", 200);
  unsigned compared = 0;
  unsigned hangs = 0;
  std::uint64_t full_executions = 0;
  std::uint64_t reduced_executions = 0;
  for (unsigned seed = 0; seed < programs; ++seed) {
    SCOPED_TRACE(seed);
    const program made = generate(seed, setting("LANEWISE_STEPS", 6));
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

}  // namespace
}  // namespace lanewise::sim::testing
