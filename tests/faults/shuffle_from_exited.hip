// Lanes past the end return early, and a shuffle then reads them.
// expect: warning inactive-lane
// wave: 32 64
#include "harness.h"

__global__ void wave_min(const int* in, int n, int* out) {
  const int t = threadIdx.x;
  if (!fixed && t >= n) return;
  int least = t < n ? in[t] : 1000;
  for (int step = 16; step > 0; step /= 2) least = min(least, __shfl_xor(least, step, 32));  // <- reported
  if (t == 0) *out = least;
}

int main() {
  int *in = filled(20, 7), *out = filled(1, 0);
  wave_min<<<1, 32>>>(in, 20, out);
  return expect(out, 7);
}
