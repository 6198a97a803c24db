// One warp starts an asynchronous copy to shared memory; a block barrier does not wait for it.
// expect: shared-race
// target: sm_90
#include <cuda_pipeline.h>

#include "../../../faults/harness.h"

__global__ void spread(const int* in, int* out) {
  __shared__ int row[32];
  const int t = threadIdx.x;
  if (t < 32) {
    __pipeline_memcpy_async(&row[t], &in[t], sizeof(int));  // <- reported
    __pipeline_commit();
    if (fixed) __pipeline_wait_prior(0);
  }
  __syncthreads();
  out[t] = row[t % 32];  // <- reported
}

int main() {
  int* out = filled(64, 0);
  spread<<<1, 64>>>(filled(32, 7), out);
  return expect(out + 63, 7);
}
