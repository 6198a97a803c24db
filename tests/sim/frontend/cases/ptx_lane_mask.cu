// Correct: a lane's rank among the active lanes, with the usual line of PTX.
// expect: clean
// target: sm_90
#include "../../../faults/harness.h"

__device__ unsigned lanes_below() {
  unsigned mask;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
  return mask;
}

__global__ void rank(int* out) { out[threadIdx.x] = __popc(__activemask() & lanes_below()); }

int main() {
  int* out = allocate<int>(32);
  rank<<<1, 32>>>(out);
  return expect(out + 5, 5);
}
