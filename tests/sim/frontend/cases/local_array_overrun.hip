// A lane's own array has 4 items, and the loop fills and reads 5.
// expect: out-of-bounds
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void sum(const int* in, int per_thread, int* out) {
  int items[fixed ? 5 : 4];
  for (int k = 0; k < per_thread; ++k) items[k] = in[threadIdx.x * per_thread + k];  // <- reported
  int total = 0;
  for (int k = 0; k < per_thread; ++k) total += items[k];
  atomicAdd(out, total);
}

int main() {
  int *in = filled(320, 1), *out = filled(1, 0);
  sum<<<1, 64>>>(in, 5, out);
  return expect(out, 320);
}
