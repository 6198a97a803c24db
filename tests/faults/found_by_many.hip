// Every block that finds a match stores the same flag.
// expect: warning same-value-race
// wave: 32 64
#include "harness.h"

__global__ void search(const int* in, int wanted, int* found) {
  if (in[blockIdx.x] != wanted) return;
  if (fixed) atomicExch(found, 1);
  else *found = 1;  // <- reported
}

int main() {
  int* found = filled(1, 0);
  search<<<4, 1>>>(filled(4, 7), 7, found);
  return expect(found, 1);
}
