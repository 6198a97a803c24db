// A fence stands where a barrier is needed.
// expect: shared-race
// wave: 32 64
#include "harness.h"

__global__ void broadcast(int value, int* out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = value;  // <- reported
  if (fixed) __syncthreads();
  else __threadfence_block();
  if (threadIdx.x == 100) *out = total;  // <- reported
}

int main() {
  int* out = filled(1, 0);
  broadcast<<<1, 128>>>(42, out);
  return expect(out, 42);
}
