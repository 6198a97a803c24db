// A hipCUB program. The target lanewise::cub provides its header.

#include <hipcub/hipcub.hpp>

#include "example.hpp"

namespace {

__global__ void sum_of_block(const int* in, int* out) {
  using reduce = hipcub::BlockReduce<int, 4>;
  __shared__ reduce::TempStorage storage;
  const int total = reduce(storage).Sum(in[threadIdx.x]);
  if (threadIdx.x == 0) *out = total;
}

}  // namespace

int main() {
  const device_array<int> in{3, 1, 4, 1};
  const device_array<int> out(4);
  hipLaunchKernelGGL(sum_of_block, 1, 4, 0, nullptr, in.data(), out.data());
  expect(out.data(), {9});

  std::size_t bytes = 0;
  check(hipcub::DeviceScan::ExclusiveSum(nullptr, bytes, in.data(), out.data(), 4));
  const device_array<char> scratch(bytes);
  check(hipcub::DeviceScan::ExclusiveSum(scratch.data(), bytes, in.data(), out.data(), 4));
  expect(out.data(), {0, 3, 4, 8});
}
