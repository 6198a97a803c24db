// Per-wave totals are sized for wave 64. At wave 32 they run into the next member of the shared struct.
// expect: out-of-bounds
// wave: 32
#include "../../../faults/harness.h"

struct storage {
  int totals[fixed ? 8 : 4];
  int items[256];
};

__global__ void count(int* out) {
  __shared__ storage s;
  const int t = threadIdx.x;
  s.items[t] = 1;
  __syncthreads();
  if (t % warpSize == 0) s.totals[t / warpSize] = warpSize;  // <- reported
  __syncthreads();
  if (t == 0) for (int w = 0; w < 256 / warpSize; ++w) out[0] += s.totals[w];
  out[1 + t] = s.items[t];  // Items 0 to 3 are now 32.
}

int main() {
  int* out = filled(257, 0);
  count<<<1, 256>>>(out);
  return expect(out, 256);
}
