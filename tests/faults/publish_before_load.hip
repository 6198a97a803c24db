// In place, a tile announces itself before it has loaded the items that its successor overwrites.
// expect: global-race
// wave: 32 64
#include "harness.h"

__global__ void shift_down(int* tickets, int* loaded, int* items) {
  __shared__ int ticket;
  const int t = threadIdx.x;
  if (t == 0) ticket = atomicAdd(tickets, 1);
  __syncthreads();
  const int tile = ticket, at = tile * 64 + t;
  int mine = 0;
  if (fixed) mine = items[at];
  __syncthreads();
  if (t == 0) {
    __threadfence();
    atomicExch(&loaded[tile], 1);
    while (tile > 0 && atomicAdd(&loaded[tile - 1], 0) == 0) {}
    __threadfence();
  }
  __syncthreads();
  if (!fixed) mine = items[at];  // <- reported
  __syncthreads();
  if (at > 0) items[at - 1] = mine + 1;  // <- reported
}

int main() {
  int* items = filled(256, 5);
  shift_down<<<4, 64>>>(filled(1, 0), filled(4, 0), items);
  return expect(items + 62, 6);
}
