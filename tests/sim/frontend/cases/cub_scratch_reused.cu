// Two of CUB's block scans share their storage, and no barrier lies between them.
// expect: shared-race lockstep-race
// target: sm_90
// needs: CCCL
#include <cub/block/block_scan.cuh>

#include "../../../faults/harness.h"

__global__ void scan_twice(int* out) {
  using scan = cub::BlockScan<int, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ scan::TempStorage storage;
  int value = 1;
  scan(storage).InclusiveSum(value, value);  // <- reported
  if (fixed) __syncthreads();
  scan(storage).InclusiveSum(value, value);  // <- reported
  out[threadIdx.x] = value;
}

int main() {
  int* out = allocate<int>(128);
  scan_twice<<<1, 128>>>(out);
  return expect(out + 127, 128 * 129 / 2);
}
