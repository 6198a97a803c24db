// Correct: a kernel waits on a pinned flag that the host sets just after the launch.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void gate(int* flag, int* out) {
  while (__hip_atomic_load(flag, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM) == 0) {}
  *out = 1;
}

int main() {
  int *flag, *out = filled(1, 0);
  check(hipHostMalloc(&flag, sizeof(int)));
  *flag = 0;
  gate<<<1, 1>>>(flag, out);
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  return expect(out, 1);
}
