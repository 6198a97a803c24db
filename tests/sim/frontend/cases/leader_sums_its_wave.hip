// Sixteen lanes each store an item, and then lane 0 adds them up. No wave barrier lies between, so this leans on lockstep.
// On AMD hardware the sum is right.
// expect: warning lockstep-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void sum_by_leader(int* items, int* out) {
  items[threadIdx.x] = 2;  // <- reported
  if (fixed) __syncwarp();
  if (threadIdx.x != 0) return;
  int sum = 0;
  for (int i = 0; i < 16; ++i) sum += items[i];  // <- reported
  *out = sum;
}

int main() {
  int* out = allocate<int>(1);
  sum_by_leader<<<1, 16>>>(allocate<int>(16), out);
  return expect(out, 32);
}
