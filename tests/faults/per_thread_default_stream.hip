// With a per-thread default stream, stream 0 does not wait for other streams. Likewise -fgpu-default-stream=per-thread.
// expect: stream-race
// wave: 32 64
#define HIP_API_PER_THREAD_DEFAULT_STREAM 1
#include "harness.h"

__global__ void put(int* box) { *box = 7; }  // <- reported

int main() {
  int *box = filled(1, 0), got = 0;
  hipStream_t other;
  check(hipStreamCreate(&other));
  put<<<1, 1, 0, other>>>(box);
  if (fixed) check(hipStreamSynchronize(other));
  check(hipMemcpy(&got, box, sizeof got, hipMemcpyDeviceToHost));  // <- reported
  return got != 7;
}
