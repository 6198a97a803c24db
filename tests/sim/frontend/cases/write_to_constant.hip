// A helper normalises its table in place, and is handed a __constant__ one.
// expect: out-of-bounds
// wave: 32 64
#include "../../../faults/harness.h"

#ifdef FIXED
__device__ int weights[4];
#else
__constant__ int weights[4];
#endif

__device__ void twice(int* table) { table[threadIdx.x] *= 2; }  // <- reported
__global__ void prepare() { twice(weights); }
__global__ void use(int* out) { *out = weights[3]; }

int main() {
  const int host[4] = {1, 2, 3, 4};
  check(hipMemcpyToSymbol(HIP_SYMBOL(weights), host, sizeof host));
  int* out = filled(1, 0);
  prepare<<<1, 4>>>();
  use<<<1, 1>>>(out);
  return expect(out, 8);
}
