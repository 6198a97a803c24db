// Two blocks count through an atomic of block scope.
// expect: global-race
// target: sm_90
// needs: CCCL
#include <cuda/atomic>

#include "../../../faults/harness.h"

__global__ void count(int* total) {
  constexpr auto scope = fixed ? cuda::thread_scope_device : cuda::thread_scope_block;
  cuda::atomic_ref<int, scope>(*total).fetch_add(1);  // <- reported
}

int main() {
  int* total = filled(1, 0);
  count<<<2, 1>>>(total);
  return expect(total, 2);
}
