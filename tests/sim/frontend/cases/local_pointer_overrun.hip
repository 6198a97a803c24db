// A helper is told that a lane's array is longer than it is.
// expect: out-of-bounds
// wave: 32 64
#include "../../../faults/harness.h"

__device__ void fill(int* items, int count) {
  for (int k = 0; k < count; ++k) items[k] = k;  // <- reported
}

__global__ void last(int count, int* out) {
  int items[fixed ? 5 : 4];
  fill(items, count);
  *out = items[count - 2];
}

int main() {
  int* out = filled(1, 0);
  last<<<1, 1>>>(5, out);
  return expect(out, 3);
}
