// Only some threads give a variable a value, and all store it.
// expect: uninitialized-read
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void scale(int* out) {
  float factor;
  if (fixed || threadIdx.x < 8) factor = 2;
  out[threadIdx.x] = static_cast<int>(factor * 3);  // <- reported
}

int main() {
  int* out = filled(16, 0);
  scale<<<1, 16>>>(out);
  return expect(out, 6);
}
