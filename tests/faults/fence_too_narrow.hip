// The last block sums partial results that were fenced at block scope only.
// expect: global-race
// wave: 32 64
#include "harness.h"

__global__ void sum_blocks(int* arrived, int* partials, int* out) {
  partials[blockIdx.x] = 1;  // <- reported
  if (fixed) __threadfence();
  else __threadfence_block();
  if (atomicAdd(arrived, 1) != static_cast<int>(gridDim.x) - 1) return;
  __threadfence();
  int sum = 0;
  for (unsigned b = 0; b < gridDim.x; ++b) sum += partials[b];  // <- reported
  *out = sum;
}

int main() {
  int* out = filled(1, 0);
  sum_blocks<<<8, 1>>>(filled(1, 0), filled(8, 0), out);
  return expect(out, 8);
}
