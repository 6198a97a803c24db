// A kernel in another stream overwrites one entry of a table that the first has only read.
// expect: stream-race
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void copy(const int* table, int* out) { out[threadIdx.x] = table[threadIdx.x]; }  // <- reported
__global__ void change(int* table) { table[100] = 1; }  // <- reported

int main() {
  int *table = filled(128, 1), *out = allocate<int>(128);
  hipStream_t first, second;
  check(hipStreamCreate(&first));
  check(hipStreamCreate(&second));
  copy<<<1, 128, 0, first>>>(table, out);
  change<<<1, 1, 0, fixed ? first : second>>>(table);
  return expect(out + 100, 1);
}
