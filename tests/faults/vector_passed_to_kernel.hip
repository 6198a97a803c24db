// A kernel is given a host vector's data in place of its copy on the device.
// expect: host-pointer
// wave: 32 64
#include "harness.h"

__global__ void sum(const int* in, int* out) {
  atomicAdd(out, in[threadIdx.x]);  // <- reported
}

int main() {
  const std::vector<int> host(64, 1);
  int *device = filled(64, 1), *out = filled(1, 0);
  sum<<<1, 64>>>(fixed ? device : host.data(), out);
  return expect(out, 64);
}
