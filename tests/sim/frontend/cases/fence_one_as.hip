// A correct program: "agent-one-as" is device scope, and all accesses are global.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void pass(int* box, int* flag, int* out) {
  if (blockIdx.x == 0) {
    *box = 7;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent-one-as");
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) {}
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent-one-as");
    *out = *box;
  }
}

int main() {
  int *box = filled(1, 0), *flag = filled(1, 0), *out = filled(1, 0);
  pass<<<2, 1>>>(box, flag, out);
  return expect(out, 7);
}
