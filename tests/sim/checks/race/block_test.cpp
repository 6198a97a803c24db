// Races within one block.

#include <lanewise/backend.hpp>

#include <algorithm>
#include <cstdint>

#include "fixture.hpp"

namespace race_test {
namespace {

namespace backend = lanewise::detail::backend;

enum class between : std::uint8_t { nothing, fence, ballot, wave_barrier, half_wave_barrier, barrier };

constexpr unsigned first_line = __LINE__;
template <between Between, unsigned Reader>
__global__ void pass_on(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned items[2];
  if (threadIdx.x == 1) items[1] = 7;
  if (Between == between::fence) __threadfence_block();
  if (Between == between::ballot) backend::ballot<32>(~0U, true);
  if (Between == between::wave_barrier) backend::wave_barrier<32>(~0U);
  if (Between == between::half_wave_barrier) backend::wave_barrier<32>(threadIdx.x % 32 < 16 ? 0xffffU : 0xffff0000U);
  if (Between == between::barrier) __syncthreads();
  if (threadIdx.x == Reader) *data = items[1];
}

/// Where the read comes first, it also reads unwritten memory, which another check reports.
std::vector<sim::finding> races_of(const program& run, target gpu = target::gfx1030) {
  std::vector<sim::finding> found = findings_of(run, gpu);
  std::erase_if(found, [](const sim::finding& each) { return each.kind == sim::finding_kind::uninitialized_read; });
  return found;
}

TEST(block_races, a_finding_names_the_variable_both_threads_and_both_lines) {
  const auto found = races_of(launch(pass_on<between::nothing, 35>, 1, 64));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].kind, sim::finding_kind::shared_race);
  EXPECT_EQ(found[0].severity, sim::severity::error);
  EXPECT_TRUE(found[0].message.starts_with("items")) << found[0].message;
  EXPECT_EQ(found[0].cause, "no barrier lies between them");
  ASSERT_EQ(found[0].sides.size(), 2U);
  EXPECT_EQ(found[0].sides[0].action, "read");
  EXPECT_EQ(found[0].sides[0].thread, (sim::thread_id{0, 35, 1, 3}));
  EXPECT_EQ(found[0].sides[0].frames.at(0).line, first_line + 10);
  EXPECT_EQ(found[0].sides[1].action, "write");
  EXPECT_EQ(found[0].sides[1].thread, (sim::thread_id{0, 1, 0, 1}));
  EXPECT_EQ(found[0].sides[1].frames.at(0).line, first_line + 4);
}

TEST(block_races, only_a_block_barrier_orders_two_waves) {
  EXPECT_TRUE(is_silent(launch(pass_on<between::barrier, 35>, 1, 64)));
  EXPECT_EQ(races_of(launch(pass_on<between::wave_barrier, 35>, 1, 64)).at(0).kind, sim::finding_kind::shared_race);
  EXPECT_EQ(races_of(launch(pass_on<between::fence, 35>, 1, 64)).at(0).cause,
            "no barrier lies between them, and a fence alone makes no thread wait");
}

TEST(block_races, a_wave_barrier_orders_its_members_and_a_ballot_nobody) {
  EXPECT_TRUE(is_silent(launch(pass_on<between::wave_barrier, 20>, 1, 64)));
  EXPECT_TRUE(is_silent(launch(pass_on<between::half_wave_barrier, 15>, 1, 64)));
  EXPECT_EQ(races_of(launch(pass_on<between::half_wave_barrier, 16>, 1, 64)).at(0).kind,
            sim::finding_kind::lockstep_race);
  EXPECT_TRUE(finds(launch(pass_on<between::ballot, 20>, 1, 64), "warning lockstep-race", "no wave barrier"));
}

TEST(block_races, lockstep_is_an_error_on_nvidia) {
  EXPECT_TRUE(finds(launch(pass_on<between::ballot, 20>, 1, 64), "error lockstep-race", {}, target::sm_90));
}

__global__ void reduce_as_one_wave(unsigned* data, unsigned* /*flags*/) {
  __shared__ unsigned sums[128];
  volatile unsigned* const shared = sums;
  const unsigned me = threadIdx.x;
  sums[me] = sums[me + 64] = 1;
  __syncthreads();
  for (unsigned distance = 32; distance > 0; distance /= 2) shared[me] = shared[me] + shared[me + distance];
  if (me == 0) *data = shared[0];
}

TEST(block_races, volatile_does_not_make_two_waves_one) {
  EXPECT_TRUE(finds(launch(reduce_as_one_wave, 1, 64), "warning lockstep-race", {}, target::gfx90a));
  EXPECT_TRUE(finds(launch(reduce_as_one_wave, 1, 64), "error shared-race, warning lockstep-race"));
}

template <unsigned Width>
__global__ void store_bytes(unsigned* data, unsigned* /*flags*/) {
  auto* const bytes = reinterpret_cast<unsigned char*>(data);
  if (threadIdx.x % 32 != 0) return;
  for (unsigned byte = 0; byte < Width; ++byte)
    bytes[threadIdx.x / 32 + byte] = static_cast<unsigned char>(threadIdx.x);
}

TEST(block_races, neighbouring_bytes_do_not_race) {
  EXPECT_TRUE(is_silent(launch(store_bytes<1>, 1, 128)));
  EXPECT_TRUE(finds(launch(store_bytes<2>, 1, 128), "error global-race"));
}

template <bool Clears>
__global__ void raise_flag(unsigned* /*data*/, unsigned* flags) {
  if (Clears && blockIdx.x == 0 && threadIdx.x == 0) *flags = 0;
  __syncthreads();
  *flags = 1;
}

TEST(block_races, equal_stores_are_a_warning_and_are_counted) {
  EXPECT_TRUE(finds(launch(raise_flag<false>, 4, 64), "warning same-value-race"));
  EXPECT_EQ(findings_of(launch(raise_flag<false>, 4, 64)).at(0).count, 4 * 64 - 1);
}

TEST(block_races, equal_stores_do_not_hide_an_unequal_one_before_them) {
  EXPECT_TRUE(finds(launch(raise_flag<true>, 4, 64), "error global-race, warning same-value-race"));
}

template <bool Equal>
__global__ void copy_struct(unsigned* data, unsigned* flags) {
  struct triple {
    unsigned words[3];
  };
  auto* const sources = reinterpret_cast<triple*>(data);
  sources[blockIdx.x].words[2] = Equal ? 5 : 5 + blockIdx.x;
  __syncthreads();
  *reinterpret_cast<triple*>(flags) = sources[blockIdx.x];
}

TEST(block_races, the_bytes_of_a_struct_copy_are_compared_after_it_lands) {
  EXPECT_TRUE(finds(launch(copy_struct<true>, 2, 1), "warning same-value-race"));
  const auto found = findings_of(launch(copy_struct<false>, 2, 1));
  EXPECT_EQ(std::ranges::count(found, sim::finding_kind::global_race, &sim::finding::kind), 1);
}

}  // namespace
}  // namespace race_test
