// The last tile reads one item past the allocation.
// expect: out-of-bounds
// wave: 32 64
#include "harness.h"

__global__ void sum(const int* in, int n, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (fixed ? i < n : i <= n) atomicAdd(out, in[i]);  // <- reported
}

int main() {
  int *in = filled(129, 1), *out = filled(1, 0);
  sum<<<2, 128>>>(in, 129, out);
  return expect(out, 129);
}
