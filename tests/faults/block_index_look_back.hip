// A block waits for the block before it, which holds only if blocks start in index order.
// expect: no-progress
// wave: 32 64
#include "harness.h"

__global__ void chain(int* tickets, int* prefixes) {
  const int tile = fixed ? atomicAdd(tickets, 1) : blockIdx.x;
  int before = 0;
  if (tile > 0)
    while ((before = atomicAdd(&prefixes[tile - 1], 0)) == 0) {}  // <- reported
  atomicExch(&prefixes[tile], before + 1);
}

int main() {
  int *tickets = filled(1, 0), *prefixes = filled(64, 0);
  chain<<<64, 1>>>(tickets, prefixes);
  return expect(prefixes + 63, 64);
}
