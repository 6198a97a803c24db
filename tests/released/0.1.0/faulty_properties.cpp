// A user's properties, each of which fails for some inputs or schedules only.
#include <lanewise/properties.hpp>

#include <numeric>
#include <vector>

namespace {

using namespace lanewise::properties;

// Leaves out the items past the last whole wave.
__global__ void sum(const int* items, unsigned size, int* total) {
  if (threadIdx.x < size - size % warpSize) atomicAdd(total, items[threadIdx.x]);
}

void short_sum(trial& current) {
  const auto size = static_cast<unsigned>(1 + current.size("size", 200, {current.wave_size()}));
  const std::vector<int> items = current.items<int>("items", size, 999);
  const device_array<int> input(items);
  const device_array<int> total(std::vector{current.flag("starts_at_one") ? 1 : 0});
  const int expected = std::accumulate(items.begin(), items.end(), total.read()[0]);
  hipLaunchKernelGGL(sum, 1, 256, 0, nullptr, input.data(), size, total.data());
  expect_output("total", std::vector{expected}, total);
}

__global__ void take_numbers(unsigned* next) { atomicMax(next, atomicAdd(next, 0U) + 1); }

void lost_update(trial& current) {
  const auto blocks = static_cast<unsigned>(1 + current.number("more_blocks", 20));
  const device_array<unsigned> next(std::vector{0U});
  hipLaunchKernelGGL(take_numbers, blocks, 1, 0, nullptr, next.data());
  expect_output("next", std::vector{blocks}, next);
}

// Only a stale load sees the flag without the value.
__global__ void pass_value(int value, int* words, int* seen) {
  if (blockIdx.x == 0) {
    __hip_atomic_store(&words[0], value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    __hip_atomic_store(&words[1], 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  } else if (__hip_atomic_load(&words[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) == 1) {
    *seen = __hip_atomic_load(&words[0], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  }
}

void stale_value(trial& current) {
  const int value = 1 + static_cast<int>(current.count("value", 1000, {100}));
  const device_array<int> words(std::vector{0, 0});
  const device_array<int> seen(std::vector{value});
  hipLaunchKernelGGL(pass_value, 2, 1, 0, nullptr, value, words.data(), seen.data());
  expect_output("seen", std::vector{value}, seen);
}

__global__ void write_block(unsigned* word) { *word = blockIdx.x; }

void race(trial& current) {
  const device_array<unsigned> word(std::vector{0U});
  hipLaunchKernelGGL(write_block, 1 + current.seed("seed") % 3, 1, 0, nullptr, word.data());
}

const suite registered{
    {"user/lost_update", lost_update}, {"user/race", race}, {"user/short_sum", short_sum}, {"user/stale_value", stale_value}};

}  // namespace
