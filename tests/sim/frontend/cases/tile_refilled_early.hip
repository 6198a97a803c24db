// A tiled product lacks its second barrier, so a wave refills the tile that another has been reading in a loop.
// expect: shared-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void sum_tiles(int* out) {
  __shared__ int tile[128];
  int sum = 0;
  for (int round = 0; round < 2; ++round) {
    tile[threadIdx.x] = 1;  // <- reported
    __syncthreads();
    if (threadIdx.x < 32)
      for (int k = 96; k < 128; ++k) sum += tile[k];  // <- reported
    if (fixed) __syncthreads();
  }
  out[threadIdx.x] = sum;
}

int main() {
  int* out = allocate<int>(128);
  sum_tiles<<<1, 128>>>(out);
  return expect(out, 64);
}
