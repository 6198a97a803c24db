// On CUDA a copy from pageable memory may return before it lands, and a non-blocking stream does not wait for it.
// expect: stream-race
// target: sm_90
#include "harness.h"

__global__ void get(const int* in, int* out) { *out = *in; }  // <- reported

int main() {
  hipStream_t other;
  check(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  int *out = allocate<int>(1), *in = allocate<int>(1), seven = 7;
  check(hipMemcpy(in, &seven, sizeof seven, hipMemcpyHostToDevice));  // <- reported
  if (fixed) check(hipStreamSynchronize(nullptr));
  get<<<1, 1, 0, other>>>(in, out);
  return expect(out, 7);
}
