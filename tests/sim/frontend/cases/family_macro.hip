// A correct program. Since ROCm 7, code takes its constant wave size from the family's macro, as lanewise's does.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

#ifdef __GFX9__
constexpr int wave = 64;
#else
constexpr int wave = 32;
#endif

__global__ void sum(int* out) {
  int total = 1;
  for (int step = wave / 2; step > 0; step /= 2) total += __shfl_xor(total, step);
  if (threadIdx.x == 0) *out = total - warpSize;
}

int main() {
  int* out = filled(1, 1);
  sum<<<1, 64>>>(out);
  return expect(out, 0);
}
