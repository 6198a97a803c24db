// A full mask in a wave that has 16 lanes. HIP asserts that the mask equals __ballot(true); with NDEBUG it gives 0.
// expect: collective-mismatch
// wave: 32 64
#include "harness.h"

__global__ void agree(int* out) {
  const int all = __all_sync(fixed ? __activemask() : ~0ULL, 1);  // <- reported
  if (threadIdx.x == 0) *out = all;
}

int main() {
  int* out = filled(1, 0);
  agree<<<1, 16>>>(out);
  return expect(out, 1);
}
