// Correct: rows are padded to a multiple of 4, loaded as int4, and the padding is masked after the load.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void sum(const int4* in, int n, int* out) {
  const int i = threadIdx.x * 4;
  if (i >= n) return;
  const int4 v = in[threadIdx.x];
  atomicAdd(out, v.x + (i + 1 < n ? v.y : 0) + (i + 2 < n ? v.z : 0) + (i + 3 < n ? v.w : 0));
}

int main() {
  const std::vector<int> host(101, 1);
  int *in = allocate<int>(104), *out = filled(1, 0);
  check(hipMemcpy(in, host.data(), 101 * sizeof(int), hipMemcpyHostToDevice));
  sum<<<1, 64>>>(reinterpret_cast<const int4*>(in), 101, out);
  return expect(out, 101);
}
