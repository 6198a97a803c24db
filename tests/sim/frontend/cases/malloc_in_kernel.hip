// Correct: each thread takes its work space from the device heap.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void work(int* out) {
  int* mine = static_cast<int*>(malloc(4 * sizeof(int)));
  if (!mine) return;
  for (int k = 0; k < 4; ++k) mine[k] = k;
  atomicAdd(out, mine[3]);
  free(mine);
}

int main() {
  int* out = filled(1, 0);
  work<<<1, 64>>>(out);
  return expect(out, 192);
}
