// The host reads a result where it lies, without copying it back.
// expect: device-pointer
// wave: 32 64
#include "harness.h"

__global__ void answer(int* out) { *out = 42; }

int main() {
  int* out = filled(1, 0);
  answer<<<1, 1>>>(out);
  check(hipDeviceSynchronize());
  if (fixed) return expect(out, 42);
  return *out != 42;  // <- reported
}
