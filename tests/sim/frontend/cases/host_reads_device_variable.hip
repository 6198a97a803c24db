// The host sets and reads __device__ variables directly. On a GPU it touches host shadows, and gets 0.
// expect: device-pointer
// wave: 32 64
#include "../../../faults/harness.h"

__constant__ int scale;
__device__ int total;
__global__ void add() { atomicAdd(&total, scale); }

int main() {
  int got = 0, three = 3;
  if (fixed) check(hipMemcpyToSymbol(HIP_SYMBOL(scale), &three, sizeof three));
  else scale = 3;  // <- reported
  add<<<1, 64>>>();
  check(hipDeviceSynchronize());
  if (fixed) check(hipMemcpyFromSymbol(&got, HIP_SYMBOL(total), sizeof got));
  else got = total;  // <- reported
  std::printf("got %d, wanted 192\n", got);
  return got != 192;
}
