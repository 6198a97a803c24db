// A property that launches with <<<>>>. Its second half is wrong only in waves of 32 lanes.
#include <lanewise/properties.hpp>

#include <vector>

using namespace lanewise::properties;

__global__ void count_lanes(int* count) {
  extern __shared__ int votes[];
  votes[threadIdx.x] = __popcll(__ballot(1));
  if (threadIdx.x == 0) *count = votes[0];
}

void expect_lanes(int lanes) {
  const device_array<int> count(1);
  count_lanes<<<1, 64, 64 * sizeof(int)>>>(count.data());
  expect_output("count", std::vector{lanes}, count);
}

const suite registered{{"sound", [](trial& current) { expect_lanes(current.wave_size()); }},
                       {"assumes_64", [](trial&) { expect_lanes(64); }}};
