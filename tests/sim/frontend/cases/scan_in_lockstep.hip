// A scan within a wave, with neither volatile nor a wave barrier. On AMD hardware the sum is right.
// expect: warning lockstep-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void scan(int* out) {
  __shared__ int items[32];
  const int t = threadIdx.x;
  items[t] = t >= 16;
  __syncwarp();
  for (int step = 1; step < 16; step *= 2) {
    if (!fixed && t >= 16) items[t] += items[t - step];  // <- reported
    if (fixed) {
      const int sum = t >= 16 ? items[t] + items[t - step] : 0;
      __syncwarp();
      items[t] = sum;
      __syncwarp();
    }
  }
  out[t] = items[t];
}

int main() {
  int* out = allocate<int>(32);
  scan<<<1, 32>>>(out);
  return expect(out + 31, 16);
}
