// A shuffle names every lane in its mask, but half of them wait at a barrier.
// expect: collective-mismatch
// wave: 32 64
#include "harness.h"

__global__ void swap_pairs(int* out) {
  int mine = threadIdx.x;
  if (threadIdx.x < 16) mine = __shfl_xor_sync(fixed ? 0xffffull : 0xffffffffull, mine, 1);  // <- reported
  __syncthreads();  // <- reported
  out[threadIdx.x] = mine;
}

int main() {
  int* out = allocate<int>(32);
  swap_pairs<<<1, 32>>>(out);
  return expect(out + 4, 5);
}
