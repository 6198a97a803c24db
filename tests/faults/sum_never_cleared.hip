// A kernel adds to device memory that nothing has written.
// expect: uninitialized-read
// wave: 32 64
#include "harness.h"

__global__ void accumulate(const int* in, int* sums) {
  sums[threadIdx.x] += in[threadIdx.x];  // <- reported
}

int main() {
  int* sums = allocate<int>(64);
  if (fixed) check(hipMemset(sums, 0, 64 * sizeof(int)));
  accumulate<<<1, 64>>>(filled(64, 3), sums);
  return expect(sums, 3);
}
