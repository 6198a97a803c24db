// A histogram without atomics, in a block of one wave: the lanes read the same count, and a GPU keeps one increment.
// expect: lockstep-race
// wave: 32 64
#include "harness.h"

__global__ void histogram(const int* digits, int* counts) {
  const int d = digits[threadIdx.x];
  if (fixed) atomicAdd(&counts[d], 1);
  else counts[d]++;  // <- reported
}

int main() {
  int *digits = filled(32, 0), *counts = filled(4, 0);
  histogram<<<1, 32>>>(digits, counts);
  return expect(counts, 32);
}
