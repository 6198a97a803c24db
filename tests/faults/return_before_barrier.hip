// Threads past the end return, and the rest go on to a barrier.
// expect: warning early-exit
// wave: 32 64
#include "harness.h"

__global__ void reverse(int* items, int n) {
  __shared__ int staged[128];
  const int t = threadIdx.x;
  if (!fixed && t >= n) return;
  if (t < n) staged[t] = items[t] + t;
  __syncthreads();  // <- reported
  if (t < n) items[t] = staged[n - 1 - t];
}

int main() {
  int* items = filled(100, 0);
  reverse<<<1, 128>>>(items, 100);
  return expect(items, 99);
}
