// cudaFree does not wait for the device when the memory came from cudaMallocAsync.
// expect: stream-race
// target: sm_90
#include "harness.h"

__global__ void put(int* box) { *box = 7; }  // <- reported

int main() {
  hipStream_t other;
  check(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  int* box;
  check(hipMallocAsync(reinterpret_cast<void**>(&box), sizeof(int), other));
  put<<<1, 1, 0, other>>>(box);
  if (fixed) check(hipStreamSynchronize(other));
  check(hipFree(box));  // <- reported
}
