// A poll waits for all 64 bits of a ballot, which a 32-lane wave never sets.
// expect: no-progress
// wave: 32
#include "harness.h"

__global__ void wait_for_all(int* flags, int* out) {
  const unsigned long long all = fixed ? __ballot(1) : ~0ull;
  while (__ballot(atomicAdd(&flags[threadIdx.x], 0) != 0) != all) {}  // <- reported
  if (threadIdx.x == 0) *out = 1;
}

int main() {
  int *flags = filled(64, 1), *out = filled(1, 0);
  wait_for_all<<<1, 64>>>(flags, out);
  return expect(out, 1);
}
