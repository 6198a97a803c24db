// An unsigned counter never goes below 0, so the loop has no exit.
// expect: no-progress
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void count_down(int* out) {
  for (unsigned i = 10; fixed ? i > 0 : i >= 0; --i) out[threadIdx.x]++;  // <- reported
}

int main() {
  int* out = filled(64, 0);
  count_down<<<1, 64>>>(out);
  return expect(out, 10);
}
