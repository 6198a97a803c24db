#include <lanewise/sim/explore.hpp>

#include <algorithm>
#include <cstdint>

#include "properties/litmus/programs.hpp"
#include "tests/sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

constexpr unsigned wave_size = 32;
constexpr target narrow = target::gfx1030;
constexpr std::array both_scopes{memory_scope::block, memory_scope::device};

std::string run_once(const litmus::test& test, memory_scope within) {
  const buffer<unsigned> memory(std::size_t{2} * litmus::word_stride);
  const buffer<unsigned> loaded(test.roles());
  test.launch(within, 1, wave_size, memory, loaded);
  return test.outcome(loaded.read().data());
}

litmus::outcomes explored(const litmus::test& test, memory_scope within, bool checks = true) {
  litmus::outcomes seen;
  const exploration search = explore({.target = narrow, .checks = checks, .strict = true}, [&](const scope& /*run*/) {
    seen.insert(run_once(test, within));
    return true;
  });
  EXPECT_TRUE(search.complete) << search.reason;
  return seen;
}

TEST(litmus, a_search_finds_exactly_the_allowed_outcomes) {
  for (const litmus::test& test : litmus::all_tests()) {
    for (const memory_scope within : both_scopes) {
      SCOPED_TRACE(within == memory_scope::block ? "in a block" : "across blocks");
      EXPECT_EQ(explored(test, within), test.allowed) << test.name;
    }
  }
}

TEST(litmus, so_do_enough_random_schedules) {
  for (const litmus::test& test : litmus::all_tests()) {
    for (const memory_scope within : both_scopes) {
      litmus::outcomes seen;
      for (std::uint64_t seed = 0; seed < 5000 && (seed < 100 || seen.size() < test.allowed.size()); ++seed) {
        const scope run({.target = narrow, .schedule = schedule::random, .seed = seed, .checks = false});
        seen.insert(run_once(test, within));
      }
      EXPECT_EQ(seen, test.allowed) << test.name;
    }
  }
}

TEST(litmus, block_scope_orders_nothing_across_blocks) {
  litmus::test test = litmus::make<litmus::message_passing<litmus::guard::release_acquire>>("", {});
  test.across_blocks = [](unsigned* memory, unsigned* loaded, unsigned /*roles*/) {
    loaded[blockIdx.x] = litmus::message_passing<litmus::guard::release_acquire>::run(
        blockIdx.x, litmus::words<memory_scope::block>{memory, memory + 1});
  };
  EXPECT_EQ(explored(test, memory_scope::device, false), (litmus::outcomes{"00", "01", "10", "11"}));
}

template <bool Fences>
void pass_volatile_message(volatile unsigned* memory, unsigned* loaded) {
  if (blockIdx.x == 0) {
    memory[0] = 1;
    if (Fences) __threadfence();
    memory[1] = 1;
  } else {
    const unsigned flag = memory[1];
    *loaded = (10 * flag) + memory[0];
  }
}

std::set<unsigned> volatile_outcomes(void (*kernel)(volatile unsigned*, unsigned*)) {
  std::set<unsigned> seen;
  const exploration search = explore({.checks = false}, [&](const scope& /*run*/) {
    const buffer<unsigned> memory(2);
    const buffer<unsigned> loaded(1);
    hipLaunchKernelGGL(kernel, 2, 1, 0, nullptr, memory, loaded);
    seen.insert(loaded.read()[0]);
    return memory.read() == std::vector{1U, 1U};
  });
  EXPECT_TRUE(search.complete) << search.reason;
  return seen;
}

TEST(litmus, volatile_loads_are_stale_unless_the_writer_fences) {
  EXPECT_EQ(volatile_outcomes(pass_volatile_message<false>), (std::set{0U, 1U, 10U, 11U}));
  EXPECT_EQ(volatile_outcomes(pass_volatile_message<true>), (std::set{0U, 1U, 11U}));
}

/// What the lanes of one block load, in every execution of two blocks.
std::set<std::vector<unsigned>> lane_outcomes(void (*kernel)(unsigned*, unsigned*), unsigned lanes) {
  std::set<std::vector<unsigned>> seen;
  const exploration search = explore({}, [&](const scope& /*run*/) {
    const buffer<unsigned> flag(1);
    const buffer<unsigned> loaded(lanes);
    hipLaunchKernelGGL(kernel, 2, lanes, 0, nullptr, flag, loaded);
    seen.insert(loaded.read());
    return true;
  });
  EXPECT_TRUE(search.complete) << search.reason;
  return seen;
}

TEST(litmus, lanes_that_load_one_word_together_see_one_value) {
  const auto kernel = [](unsigned* flag, unsigned* loaded) {
    if (blockIdx.x == 1) loaded[threadIdx.x] = atomic_load<memory_order::relaxed, memory_scope::device>(flag);
    if (blockIdx.x == 0 && threadIdx.x == 0) atomicExch(flag, 1);
  };
  EXPECT_EQ(lane_outcomes(kernel, 3), (std::set<std::vector<unsigned>>{{0, 0, 0}, {1, 1, 1}}));
}

TEST(litmus, a_lane_sees_what_its_wave_has_read) {
  const auto kernel = [](unsigned* flag, unsigned* loaded) {
    if (blockIdx.x == 0 && threadIdx.x == 0) atomicExch(flag, 1);
    for (unsigned turn = 0; blockIdx.x == 1 && turn < 2; ++turn) {
      if (threadIdx.x == turn) loaded[turn] = atomic_load<memory_order::relaxed, memory_scope::device>(flag);
      static_cast<void>(__ballot(1));
    }
  };
  EXPECT_EQ(lane_outcomes(kernel, 2), (std::set<std::vector<unsigned>>{{0, 0}, {0, 1}, {1, 1}}));
}

/// The first store to the flag releases `early`, and only the second releases `late`.
void read_late_data(unsigned* flag, unsigned* early, unsigned* late, unsigned needed) {
  if (blockIdx.x == 0) {
    *early = 1;
    atomic_store<memory_order::release, memory_scope::device>(flag, 1);
    *late = 1;  // late write
    atomic_store<memory_order::release, memory_scope::device>(flag, 2);
    atomicExch(flag + 1, 1);
  } else if (atomicAdd(flag + 1, 0) == 1) {
    const unsigned seen = atomic_load<memory_order::acquire, memory_scope::device>(flag);
    if (seen >= 1) *early += 1;
    if (seen >= needed) *late += 1;
  }
}

TEST(litmus, a_stale_load_acquires_what_its_own_store_released) {
  const auto search = [](unsigned needed) {
    return explore({}, [&](const scope& /*run*/) {
      const buffer<unsigned> flag(2);
      const buffer<unsigned> early(1);
      const buffer<unsigned> late(1);
      hipLaunchKernelGGL(read_late_data, 2, 1, 0, nullptr, flag, early, late, needed);
      return hipDeviceSynchronize() == hipSuccess;
    });
  };
  EXPECT_TRUE(search(2).complete);
  const exploration faulty = search(1);
  ASSERT_EQ(faulty.findings.size(), 1);
  EXPECT_EQ(faulty.findings[0].kind, finding_kind::global_race);
  EXPECT_TRUE(std::ranges::any_of(faulty.findings[0].sides,
                                  [](const finding_side& side) -> bool { return is_at(side, "late write"); }));
}

}  // namespace
}  // namespace lanewise::sim::testing
