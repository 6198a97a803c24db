// Every block reads a table, and the last one then changes an entry that only an earlier, finished block has read.
// expect: global-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void look_up(int* table, int* out) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  out[i] = table[i];  // <- reported
  if (i == 255) table[fixed ? i : 100] = 1;  // <- reported
}

int main() {
  int* out = allocate<int>(256);
  look_up<<<4, 64>>>(filled(256, 1), out);
  return expect(out + 100, 1);
}
