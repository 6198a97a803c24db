// A library may declare an AMD builtin itself, with C linkage.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

extern "C" void __builtin_amdgcn_s_sleep(int periods);

__global__ void nap(int* out) {
  __builtin_amdgcn_s_sleep(2);
  *out = 5;
}

int main() {
  int* out = allocate<int>(1);
  nap<<<1, 1>>>(out);
  return expect(out, 5);
}
