// A counter in managed memory is never cleared.
// expect: uninitialized-read
// wave: 32 64
#include "harness.h"

__global__ void largest(const int* in, int* out) { atomicMax(out, in[threadIdx.x]); }  // <- reported

int main() {
  int *in = filled(64, 5), *out;
  check(hipMallocManaged(&out, sizeof(int)));
  if (fixed) *out = 0;
  largest<<<1, 64>>>(in, out);
  check(hipDeviceSynchronize());
  std::printf("got %d, wanted 5\n", *out);
  return *out != 5;
}
