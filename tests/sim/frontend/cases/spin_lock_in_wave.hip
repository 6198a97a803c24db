// Every lane takes a spin lock. On AMD the winner waits for the losers to leave the loop, so the wave can hang.
// expect: no-progress
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void add(int* lock, int* total) {
  if (fixed && threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {}  // <- reported
  __threadfence();  // <- reported
  *total += fixed ? 64 : 1;
  __threadfence();
  atomicExch(lock, 0);
}

int main() {
  int *lock = filled(1, 0), *total = filled(1, 0);
  add<<<2, 64>>>(lock, total);
  return expect(total, 128);
}
