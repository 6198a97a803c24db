// Correct on every GPU: the compare-and-swap loop of the CUDA programming guide, whose first guess is a plain load.
// expect: clean
// wave: 32 64
#include "harness.h"

__device__ void atomic_max(float* address, float value) {
  int* word = reinterpret_cast<int*>(address);
  int old = *word, assumed;
  do {
    assumed = old;
    old = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
  } while (assumed != old);
}

__global__ void largest(float* out) { atomic_max(out, blockIdx.x * blockDim.x + threadIdx.x); }

int main() {
  float* out = filled(1, 0.0F);
  largest<<<4, 128>>>(out);
  return expect(out, 511.0F);
}
