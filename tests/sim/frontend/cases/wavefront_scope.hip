// A release and an acquire of wavefront scope between two waves.
// expect: shared-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void pass(int* out) {
  __shared__ int box, flag;
  constexpr int scope = fixed ? __HIP_MEMORY_SCOPE_WORKGROUP : __HIP_MEMORY_SCOPE_WAVEFRONT;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    box = 7;  // <- reported
    __hip_atomic_store(&flag, 1, __ATOMIC_RELEASE, scope);
  } else if (threadIdx.x == 64) {
    while (__hip_atomic_load(&flag, __ATOMIC_ACQUIRE, scope) == 0) {}
    *out = box;  // <- reported
  }
}

int main() {
  int* out = filled(1, 0);
  pass<<<1, 128>>>(out);
  return expect(out, 7);
}
