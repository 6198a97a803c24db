// The grid is n / 256, rounded down, so the last 232 results are never written. The host copies and prints them.
// expect: warning uninitialized-copy
// wave: 32 64
#include "harness.h"

__global__ void twice(const float* in, int n, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i];
}

int main() {
  const int n = 1000;
  float *in = filled(n, 1.0F), *out = allocate<float>(n);
  twice<<<fixed ? (n + 255) / 256 : n / 256, 256>>>(in, n, out);
  std::vector<float> host(n);
  check(hipMemcpy(host.data(), out, n * sizeof(float), hipMemcpyDeviceToHost));  // <- reported
  std::printf("first %g, last %g\n", host.front(), host.back());
}
