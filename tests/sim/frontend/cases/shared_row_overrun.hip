// A stencil reads tile[y][x + 1] at x = 15, which is the first item of the next row.
// expect: warning out-of-bounds
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void right_neighbour(int* out) {
  __shared__ int tile[9][16];
  const int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = 1;
  __syncthreads();
  if (y < 8) out[y * 16 + x] = fixed && x == 15 ? 0 : tile[y][x + 1];  // <- reported
}

int main() {
  int* out = filled(128, 0);
  right_neighbour<<<1, dim3(16, 9)>>>(out);
  return expect(out, 1);
}
