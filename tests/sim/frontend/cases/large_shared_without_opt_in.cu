// A launch with 64 KiB of dynamic shared memory needs an opt-in on sm_90. The twin opts in, and is a correct program.
// expect: bad-launch
// target: sm_90
#include "../../../faults/harness.h"

constexpr int count = 16384;

__global__ void use_last(int* out) {
  extern __shared__ int tile[];
  tile[count - 1] = 6;
  *out = tile[count - 1];
}

int main() {
  int* out = filled(1, 0);
  if (fixed) check(hipFuncSetAttribute(use_last, hipFuncAttributeMaxDynamicSharedMemorySize, count * sizeof(int)));
  use_last<<<1, 1, count * sizeof(int)>>>(out);  // <- reported
  check(hipGetLastError());
  return expect(out, 6);
}
