// The grid size is rounded down, so a small input gets no block.
// expect: bad-launch
// wave: 32 64
#include "harness.h"

__global__ void mark(int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1;
}

int main() {
  const int n = 100;
  int* out = filled(n, 0);
  mark<<<fixed ? (n + 255) / 256 : n / 256, 256>>>(out, n);  // <- reported
  return expect(out + 99, 1);
}
