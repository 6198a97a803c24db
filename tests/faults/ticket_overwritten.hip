// The tile ticket shares memory with the items, and a fast wave overwrites it.
// expect: shared-race
// wave: 32 64
#include "harness.h"

__global__ void reverse_tiles(int* tickets, const int* in, int* out) {
  __shared__ union { int ticket; int items[128]; } shared;
  const int t = threadIdx.x;
  if (t == 0) shared.ticket = atomicAdd(tickets, 1);
  __syncthreads();
  const int base = shared.ticket * 128;  // <- reported
  if (fixed) __syncthreads();
  shared.items[t] = in[base + t];  // <- reported
  __syncthreads();
  out[base + t] = shared.items[127 - t];
}

int main() {
  int *tickets = filled(1, 0), *in = filled(256, 1), *out = filled(256, 0);
  reverse_tiles<<<2, 128>>>(tickets, in, out);
  return expect(out + 127, 1);
}
