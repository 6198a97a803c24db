// Correct: an exchange serves as an atomic store, and nobody looks at the unwritten value that it returns.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void mark(int* seen) { atomicExch(seen, 4); }

int main() {
  int* seen = allocate<int>(1);
  mark<<<2, 1>>>(seen);
  return expect(seen, 4);
}
