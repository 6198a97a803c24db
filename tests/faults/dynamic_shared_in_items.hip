// Dynamic shared memory is sized in items, not bytes.
// expect: out-of-bounds
// wave: 32 64
#include "harness.h"

template <class T>
__global__ void reverse(T* items) {
  extern __shared__ T staged[];
  staged[threadIdx.x] = items[threadIdx.x] + threadIdx.x;  // <- reported
  __syncthreads();
  items[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

int main() {
  int* items = filled(64, 0);
  reverse<<<1, 64, fixed ? 64 * sizeof(int) : 64>>>(items);
  return expect(items, 63);
}
