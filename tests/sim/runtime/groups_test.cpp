// Cooperative groups, and the functions that move values within a wave.

#include <hip/hip_cooperative_groups.h>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

namespace cg = cooperative_groups;

int thread() { return static_cast<int>(threadIdx.x); }

__global__ void store_result(int* out, int (*compute)()) { out[threadIdx.x] = compute(); }

void expect_from(int (*compute)(), int (*expected)(int)) {
  for (const target gpu : {target::gfx90a, target::gfx1030}) {
    const scope run({.target = gpu});
    const buffer<int> out(128);
    hipLaunchKernelGGL(store_result, 1, 128, 0, nullptr, out, compute);
    EXPECT_EQ(out.read(), table(128, expected)) << warpSize;
    EXPECT_EQ(kinds(run), "");
  }
}

void expect_rejection(int (*compute)(), const std::string& message, const std::string& cause, hipError_t error) {
  const scope run;
  const buffer<int> out(64);
  hipLaunchKernelGGL(store_result, 1, 64, 0, nullptr, out, compute);
  EXPECT_EQ(hipDeviceSynchronize(), error);
  ASSERT_EQ(kinds(run), "bad-launch");
  EXPECT_EQ(run.findings()[0].message, message);
  EXPECT_TRUE(has_text(run.findings()[0].cause, cause));
}

TEST(amdgcn, dpp_keeps_or_clears_what_it_does_not_move) {
  expect_from([] { return __builtin_amdgcn_update_dpp(-1, thread(), 0x112, 0xf, 0xf, false); },
              [](int t) { return t % 16 < 2 ? -1 : t - 2; });
  expect_from([] { return __builtin_amdgcn_update_dpp(-1, thread(), 0x112, 0x5, 0x7, true); },
              [](int t) { return t % 32 >= 12 ? -1
                                 : t % 16 < 2 ? 0
                                              : t - 2; });
  expect_from([] { return __builtin_amdgcn_mov_dpp(thread(), 0xb1, 0xf, 0xf, false); }, [](int t) { return t ^ 1; });
}

TEST(amdgcn, swizzles_and_permutes) {
  expect_from([] { return __builtin_amdgcn_ds_swizzle(thread(), 0x1e0); }, [](int t) { return t / 32 * 32 + 15; });
  expect_from([] { return __builtin_amdgcn_ds_swizzle(thread(), 0x101f); }, [](int t) { return t ^ 4; });
  expect_from([] { return __builtin_amdgcn_ds_swizzle(thread(), 0x801b); }, [](int t) { return t ^ 3; });
  expect_from([] { return thread() % 4 == 0 ? -1 : __builtin_amdgcn_ds_bpermute(4 * (thread() ^ 1), thread()); },
              [](int t) { return t % 4 < 2 ? t % 4 - 1 : t ^ 1; });
  expect_from([] { return __builtin_amdgcn_ds_permute(4 * (thread() & ~1), thread()); },
              [](int t) { return t % 2 == 0 ? t + 1 : 0; });
  expect_from([] { return thread() % warpSize < 5 ? 0 : __builtin_amdgcn_readfirstlane(thread()); },
              [](int t) { return t % warpSize < 5 ? 0 : t / warpSize * warpSize + 5; });
}

TEST(amdgcn, counts_the_voters_below_a_lane) {
  expect_from(
      [] {
        const std::uint64_t odd = __builtin_amdgcn_ballot_w64(thread() % 2 == 1);
        return static_cast<int>(
            __mbcnt_hi(static_cast<unsigned>(odd >> 32U), __mbcnt_lo(static_cast<unsigned>(odd), 100)));
      },
      [](int t) { return 100 + t % warpSize / 2; });
}

TEST(wave, matches_and_reduces) {
  expect_from([] { return static_cast<int>(__ffsll(__match_any(std::floor(thread() / 8.0) / 2))); },
              [](int t) { return t % warpSize / 8 * 8 + 1; });
  expect_from(
      [] {
        int same = -1;
        const auto lanes = __match_all_sync(__activemask(), thread() == 3, &same);
        return same * 100 + static_cast<int>(__popcll(lanes));
      },
      [](int t) { return t < warpSize ? 0 : 100 + warpSize; });
  expect_from([] { return __lane_id() < 4 ? __reduce_add_sync(0xf, thread()) : __reduce_min_sync(~0xfULL, -thread()); },
              [](int t) { return t % warpSize < 4 ? t / 4 * 16 + 6 : -(t | (warpSize - 1)); });
}

TEST(cooperative_groups, tiles_shuffle_vote_and_scan_by_rank) {
  static constexpr auto tile = [] { return cg::tiled_partition<8>(cg::tiled_partition<32>(cg::this_thread_block())); };
  expect_from(
      [] {
        return static_cast<int>(tile().meta_group_size() * 100 + tile().meta_group_rank() * 10 + tile().thread_rank());
      },
      [](int t) { return 400 + t % 32 / 8 * 10 + t % 8; });
  expect_from([] { return tile().shfl_down(thread(), 3) + 1000 * tile().shfl_xor(thread(), 2); },
              [](int t) { return (t % 8 < 5 ? t + 3 : t) + 1000 * (t ^ 2); });
  expect_from([] { return static_cast<int>(tile().ballot(thread() % 4 == 1 ? 1 : 0)); },
              [](int /*t*/) { return 0x22; });
  expect_from([] { return cg::reduce(tile(), thread(), cg::greater<int>()) + 1000 * cg::exclusive_scan(tile(), 2); },
              [](int t) { return (t | 7) + t % 8 * 2000; });
}

TEST(cooperative_groups, coalesced_groups_hold_the_lanes_in_a_branch) {
  expect_from(
      [] {
        if (thread() % 4 != 1) return 0;
        const cg::coalesced_group active = cg::coalesced_threads();
        return static_cast<int>(active.size()) * 1000 + active.shfl(thread(), 2);
      },
      [](int t) { return t % 4 != 1 ? 0 : warpSize * 250 + t / warpSize * warpSize + 9; });
  expect_from(
      [] {
        const auto side = cg::binary_partition(cg::tiled_partition<16>(cg::this_thread_block()), thread() % 2 == 0);
        return static_cast<int>(side.match_any(side.thread_rank() / 4));
      },
      [](int t) { return t % 16 < 8 ? 0x0f : 0xf0; });
}

int neighbour_in(const cg::thread_group& group, int* slots) {
  slots[thread()] = thread();
  cg::sync(group);
  return slots[thread() ^ static_cast<int>(group.size() - 1)];
}

TEST(cooperative_groups, sync_orders_memory_within_any_group) {
  expect_from(
      [] {
        __shared__ int slots[2][128];
        return neighbour_in(cg::this_thread_block(), slots[0]) * 1000 +
               neighbour_in(cg::tiled_partition(cg::this_thread_block(), 4), slots[1]);
      },
      [](int t) { return (t ^ 127) * 1000 + (t ^ 3); });
}

__global__ void pass_round(int* items, int rounds) {
  const cg::grid_group grid = cg::this_grid();
  for (int round = 0; round < rounds && grid.is_valid(); ++round) {
    const int next = items[(grid.thread_rank() + blockDim.x) % grid.size()];
    grid.sync();
    items[grid.thread_rank()] = next + static_cast<int>(cg::grid_group::block_rank());
    grid.sync();
  }
}

TEST(cooperative_groups, a_grid_meets_however_few_blocks_the_schedule_holds) {
  under_every_schedule(
      [](const scope& run) {
        const buffer<int> items(10 * 70);
        int* pointer = items;
        int rounds = 2;
        void* arguments[] = {static_cast<void*>(&pointer), &rounds};
        EXPECT_EQ(hipLaunchCooperativeKernel(pass_round, 10, 70, arguments), hipSuccess);
        EXPECT_EQ(items.read(), table(700, [](int t) { return t / 70 + (t / 70 + 1) % 10; }));
        EXPECT_EQ(kinds(run), "");
      },
      {.resident = 2});
}

TEST(cooperative_groups, a_grid_that_cannot_be_resident_is_refused) {
  const scope run;
  int* pointer = nullptr;
  int rounds = 1;
  void* arguments[] = {static_cast<void*>(&pointer), &rounds};
  EXPECT_EQ(hipLaunchKernel(pass_round, 300, 1, arguments), hipSuccess);
  EXPECT_EQ(hipLaunchCooperativeKernel(pass_round, 300, 1, arguments), hipErrorCooperativeLaunchTooLarge);
  ASSERT_EQ(kinds(run), "bad-launch");
  EXPECT_EQ(run.findings()[0].kernel, "pass_round");
}

TEST(unsupported, ends_the_launch_and_names_itself) {
  expect_rejection([] { return texCubemapLod<int>(hipTextureObject_t{}, 0, 0, 0, 0); }, "texCubemapLod",
                   "does not support mipmaps", hipErrorNotSupported);
  expect_rejection([] { return __builtin_amdgcn_ds_swizzle(0, 0xe000); }, "__builtin_amdgcn_ds_swizzle", "FFT",
                   hipErrorNotSupported);
  expect_rejection([] { return cg::tiled_partition(cg::this_thread_block(), 128).any(1); }, "tiled_partition",
                   "wider than a wave", hipErrorNotSupported);
  expect_rejection([] { return cg::tiled_partition(cg::this_thread_block(), 3).all(1); }, "tiled_partition",
                   "power of two", hipErrorLaunchFailure);
  expect_rejection(
      [] {
        cg::this_grid().sync();
        return 0;
      },
      "a grid-wide sync", "hipLaunchCooperativeKernel", hipErrorLaunchFailure);
  expect_rejection([]() -> int { __trap(); }, "__trap", "stopped itself", hipErrorLaunchFailure);
}

}  // namespace
}  // namespace lanewise::sim::testing
