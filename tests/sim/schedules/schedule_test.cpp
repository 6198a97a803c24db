#include <sys/resource.h>

#include <set>

#include "sim/support/kernels.hpp"

namespace lanewise::sim::testing {
namespace {

/// The first lane of each wave signs a log, twice.
__global__ void sign_log(int* length, int* log) {
  for (int round = 0; round < 2; ++round) {
    if (__lane_id() == 0) log[atomicAdd(length, 1)] = static_cast<int>(blockIdx.x * 10 + threadIdx.x / 64);
    __syncthreads();
  }
}

std::vector<int> signatures(unsigned blocks) {
  const buffer<int> length(1);
  const buffer<int> log(blocks * 4);
  hipLaunchKernelGGL(sign_log, blocks, 128, 0, nullptr, length, log);
  return log.read();
}

std::vector<int> signatures(const options& chosen, unsigned blocks = 20) {
  const scope run(chosen);
  return signatures(blocks);
}

TEST(schedule, in_order_and_reverse_run_one_block_at_a_time) {
  EXPECT_EQ(signatures({.schedule = schedule::in_order}, 2), (std::vector{0, 1, 0, 1, 10, 11, 10, 11}));
  EXPECT_EQ(signatures({.schedule = schedule::reverse}, 2), (std::vector{11, 10, 11, 10, 1, 0, 1, 0}));
}

TEST(schedule, seeds_give_different_orders_of_the_same_work) {
  std::vector<int> all = signatures({}, 20);
  std::ranges::sort(all);
  for (const schedule order : {schedule::random, schedule::pct, schedule::stall}) {
    std::set<std::vector<int>> orders;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      std::vector<int> log = signatures({.schedule = order, .seed = seed});
      orders.insert(log);
      std::ranges::sort(log);
      EXPECT_EQ(log, all);
    }
    EXPECT_GT(orders.size(), 6) << name(order);
  }
}

TEST(replay, a_token_of_either_form_reproduces_its_run) {
  for (const schedule order : all_schedules) {
    const scope run(
        {.target = target::gfx942, .schedule = order, .seed = 0x9f3a, .resident = 5, .record_choices = true});
    const std::vector<int> original = signatures(20);
    EXPECT_EQ(run.replay_token(), "1:gfx942:" + std::string{name(order)} + ":9f3a:r5");
    EXPECT_EQ(signatures({.replay = run.replay_token()}), original);
    EXPECT_EQ(signatures({.seed = 1, .replay = run.choices_token()}), original);
  }
}

TEST(replay, any_list_of_choices_is_a_complete_run) {
  for (const std::string token : {"1:gfx90a:random:x", "1:gfx90a:pct:xffff.3", "1:gfx90a:stall:x1.1.1"}) {
    EXPECT_TRUE(std::ranges::is_permutation(signatures({.replay = token}), signatures({}, 20)));
  }
}

/// Counts the blocks that are alive while each waits a little for others.
__global__ void count_resident(int* alive, int* most) {
  atomicMax(most, atomicAdd(alive, 1) + 1);
  __nanosleep(1);
  atomicSub(alive, 1);
}

TEST(schedule, keeps_to_the_residency_that_the_device_states) {
  for (const unsigned resident : {1U, 3U, 20U}) {
    under_every_schedule(
        [resident](const scope& /*run*/) {
          const buffer<int> alive(1);
          const buffer<int> most(1);
          hipLaunchKernelGGL(count_resident, 100, 1, 0, nullptr, alive, most);
          int multiprocessors = 0;
          int blocks_each = 0;
          hipDeviceGetAttribute(&multiprocessors, hipDeviceAttributeMultiprocessorCount, 0);
          hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, count_resident, 1, 0);
          EXPECT_EQ(multiprocessors * blocks_each, resident);
          EXPECT_EQ(most.read()[0], resident);
        },
        {.resident = resident});
  }
}

/// A look-back that records how many tiles it passed over. A state is 1 for an aggregate and 2 for a prefix.
__global__ void look_back(int* tickets, int* states, int* deepest) {
  const int tile = atomicAdd(tickets, 1);
  atomicExch(&states[tile], 1);
  int depth = 0;
  for (int state = 1; state != 2 && depth < tile; ++depth) {
    while ((state = atomicAdd(&states[tile - depth - 1], 0)) == 0) continue;
  }
  atomicExch(&states[tile], 2);
  atomicMax(deepest, depth);
}

int deepest_look_back(schedule order) {
  const scope run({.schedule = order, .resident = 48});
  const buffer<int> tickets(1);
  const buffer<int> states(1000);
  const buffer<int> deepest(1);
  hipLaunchKernelGGL(look_back, 1000, 1, 0, nullptr, tickets, states, deepest);
  return deepest.read()[0];
}

TEST(schedule, stall_forces_a_look_back_past_a_wave_of_tiles) {
  EXPECT_EQ(deepest_look_back(schedule::in_order), 1);
  EXPECT_GT(deepest_look_back(schedule::stall), 32);
}

long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

TEST(footprint, follows_the_resident_lanes_and_not_the_grid) {
  const scope run({.schedule = schedule::random, .resident = 2, .checks = false});
  const buffer<unsigned> count(1);
  const auto kernel = +[](unsigned* blocks) {
    __syncthreads();
    if (threadIdx.x == 0) ++*blocks;
  };
  hipLaunchKernelGGL(kernel, 100, 4, 0, nullptr, count);
  const long before = peak_kibibytes();
  hipLaunchKernelGGL(kernel, 500'000, 4, 0, nullptr, count);
  EXPECT_LT(peak_kibibytes() - before, 1024);
  EXPECT_EQ(count.read()[0], 500'100);
}

TEST(footprint, stacks_move_between_workers_as_block_shapes_change) {
  const auto meet = +[](int* arrived) {
    if (threadIdx.x != 0) return;
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < static_cast<int>(gridDim.x)) continue;
  };
  for (const auto& [blocks, threads] : {std::pair{12U, 1024U}, std::pair{140U, 100U}}) {
    const scope run({.resident = blocks, .checks = false});
    const buffer<int> arrived(1);
    hipLaunchKernelGGL(meet, blocks, threads, 0, nullptr, arrived);
    EXPECT_EQ(arrived.read()[0], blocks);
  }
}

}  // namespace
}  // namespace lanewise::sim::testing
