// Lanes read their neighbour's item, trusting the wave to move together.
// expect: warning lockstep-race
// wave: 32 64
#include "harness.h"

__global__ void rotate(int* out) {
  __shared__ volatile int items[32];
  items[threadIdx.x] = threadIdx.x;  // <- reported
  if (fixed) __syncthreads();
  out[threadIdx.x] = items[(threadIdx.x + 1) % 32];  // <- reported
}

int main() {
  int* out = allocate<int>(32);
  rotate<<<1, 32>>>(out);
  return expect(out + 7, 8);
}
