// A 16-byte store goes to an output that starts one item into its allocation.
// expect: misaligned
// wave: 32 64
#include "harness.h"

__global__ void fill(int* out) {
  if (fixed)
    for (int i = 0; i < 4; ++i) out[threadIdx.x * 4 + i] = 9;
  else
    reinterpret_cast<int4*>(out)[threadIdx.x] = make_int4(9, 9, 9, 9);  // <- reported
}

int main() {
  int* out = filled(257, 0);
  fill<<<1, 64>>>(out + 1);
  return expect(out + 256, 9);
}
