// Correct, and a few milliseconds on a GPU: 2,048 threads draw 200,000 samples each.
// expect: clean
// wave: 32 64
#include "../../../faults/harness.h"

__global__ void sample(int samples, int* done, unsigned* hits) {
  unsigned state = blockIdx.x * blockDim.x + threadIdx.x, mine = 0;
  for (int i = 0; i < samples; ++i) {
    state = state * 1664525U + 1013904223U;
    if (state >> 31) ++mine;
  }
  atomicAdd(hits, mine);
  atomicAdd(done, 1);
}

int main() {
  int* done = filled(1, 0);
  sample<<<8, 256>>>(200000, done, filled(1, 0U));
  return expect(done, 2048);
}
