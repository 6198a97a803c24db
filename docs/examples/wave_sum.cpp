// A sum that is wrong where a wave has 64 lanes, beside one that is right. docs/tutorial-fuzzing.md goes through it.
#include <lanewise/properties.hpp>

#include <numeric>
#include <vector>

namespace {

using namespace lanewise::properties;  // NOLINT(google-build-using-namespace)

constexpr unsigned threads = 128;

__global__ void sum_with_32(const int* items, unsigned size, int* total) {
  const unsigned index = (blockIdx.x * threads) + threadIdx.x;
  int mine = index < size ? items[index] : 0;
  for (int distance = 16; distance > 0; distance /= 2) mine += __shfl_xor(mine, distance);
  if (threadIdx.x % static_cast<unsigned>(warpSize) == 0) atomicAdd(total, mine);
}

__global__ void sum_with_warp_size(const int* items, unsigned size, int* total) {
  const unsigned index = (blockIdx.x * threads) + threadIdx.x;
  int mine = index < size ? items[index] : 0;
  for (int distance = warpSize / 2; distance > 0; distance /= 2) mine += __shfl_xor(mine, distance);
  if (threadIdx.x % static_cast<unsigned>(warpSize) == 0) atomicAdd(total, mine);
}

template <auto Kernel>
void matches_a_loop(trial& current) {
  const auto size = static_cast<unsigned>(current.size("size", 1000, {current.wave_size(), threads}));
  const std::vector<int> items = current.items<int>("items", size, 999);
  const device_array<int> input(items);
  const device_array<int> total(std::vector{0});

  hipLaunchKernelGGL(Kernel, (size / threads) + 1, threads, 0, nullptr, input.data(), size, total.data());

  expect_output("total", std::vector{std::accumulate(items.begin(), items.end(), 0)}, total);
}

const suite registered{{"faulty", matches_a_loop<sum_with_32>}, {"fixed", matches_a_loop<sum_with_warp_size>}};

}  // namespace
