// The next round writes shared memory that this round still reads.
// expect: shared-race
// wave: 32 64
#include "harness.h"

__global__ void rotate_twice(int* out) {
  __shared__ int items[128];
  const int t = threadIdx.x;
  int mine = t;
  for (int round = 0; round < 2; ++round) {
    items[t] = mine;  // <- reported
    __syncthreads();
    mine = items[(t + 64) % 128];  // <- reported
    if (fixed) __syncthreads();
  }
  out[t] = mine;
}

int main() {
  int* out = allocate<int>(128);
  rotate_twice<<<1, 128>>>(out);
  return expect(out + 70, 70);
}
