// A bare s_barrier is no fence: nothing makes the store complete before it.
// expect: shared-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void pass(int* out) {
  __shared__ int box;
  if (threadIdx.x == 0) box = 7;  // <- reported
  if (fixed) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  if (fixed) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  if (threadIdx.x == 64) *out = box;  // <- reported
}

int main() {
  int* out = filled(1, 0);
  pass<<<1, 128>>>(out);
  return expect(out, 7);
}
