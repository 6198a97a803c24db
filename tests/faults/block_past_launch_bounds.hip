// A kernel is launched with more threads than it was compiled for.
// expect: bad-launch
// wave: 32 64
#include "harness.h"

template <int Threads>
__global__ void __launch_bounds__(Threads) count(int* out) {
  atomicAdd(out, 1);
}

int main() {
  int* out = filled(1, 0);
  count<fixed ? 256 : 128><<<1, 256>>>(out);  // <- reported
  return expect(out, 256);
}
