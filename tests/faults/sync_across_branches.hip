// Two halves of a wave meet at different __shfl_sync calls. HIP asserts that the mask equals __ballot(true).
// expect: collective-mismatch
// wave: 32 64
#include "harness.h"

__global__ void swap_pairs(int* out) {
  const int mine = threadIdx.x;
  int other;
  if (fixed || mine % 2 == 0) {
    other = __shfl_xor_sync(~0ULL, mine, 1);  // <- reported
  } else {
    other = __shfl_xor_sync(~0ULL, mine + 0, 1);  // <- reported
  }
  if (mine == 0) *out = other;
}

int main() {
  int* out = filled(1, 0);
  swap_pairs<<<1, 64>>>(out);
  return expect(out, 1);
}
