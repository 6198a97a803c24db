// A thread adds into a local array that it never cleared.
// expect: uninitialized-read
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void bin_sums(const int* in, int* out) {
  int bins[64];
  if (fixed)
    for (int& bin : bins) bin = 0;
  for (int i = 0; i < 8; ++i) bins[i % 4] += in[i];
  out[threadIdx.x] = bins[1];  // <- reported
}

int main() {
  int* out = filled(64, 0);
  bin_sums<<<1, 64>>>(filled(8, 1), out);
  return expect(out + 63, 2);
}
