// A memset in another stream clears one entry of a table that a kernel has only read.
// expect: stream-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void copy(const int* table, int* out) { out[threadIdx.x] = table[threadIdx.x]; }  // <- reported

int main() {
  int *table = filled(128, 1), *out = allocate<int>(128);
  hipStream_t first, second;
  check(hipStreamCreate(&first));
  check(hipStreamCreate(&second));
  copy<<<1, 128, 0, first>>>(table, out);
  check(hipMemsetAsync(table + 100, 0, sizeof(int), fixed ? first : second));  // <- reported
  return expect(out + 100, 1);
}
