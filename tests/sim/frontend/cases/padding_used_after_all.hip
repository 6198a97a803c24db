// A row is loaded as int4, and the mask lets one item of its unwritten padding through.
// expect: uninitialized-read
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void sum(const int4* in, int n, int* out) {
  const int4 v = *in;  // <- reported
  *out = v.x + (1 < n ? v.y : 0) + ((fixed ? 2 < n : 2 <= n) ? v.z : 0) + (3 < n ? v.w : 0);
}

int main() {
  int *in = allocate<int>(4), *out = filled(1, 0);
  check(hipMemset(in, 0, 2 * sizeof(int)));
  sum<<<1, 1>>>(reinterpret_cast<const int4*>(in), 2, out);
  return expect(out, 0);
}
