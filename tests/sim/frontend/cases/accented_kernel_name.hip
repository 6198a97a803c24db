// Correct: a kernel whose name has a letter outside ASCII, which C++ allows.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void größe(int* out) { *out = 1; }

int main() {
  int* out = filled(1, 0);
  größe<<<1, 1>>>(out);
  return expect(out, 1);
}
