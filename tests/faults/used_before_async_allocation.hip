// Memory allocated in one stream's order is used in a stream that never waited for it.
// expect: stream-race
// wave: 32 64
#include "harness.h"

__global__ void fill(int* scratch) { *scratch = 5; }  // <- reported

int main() {
  hipStream_t owner, other;
  check(hipStreamCreateWithFlags(&owner, hipStreamNonBlocking));
  check(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  int* scratch;
  check(hipMallocAsync(reinterpret_cast<void**>(&scratch), sizeof(int), owner));  // <- reported
  if (fixed) check(hipStreamSynchronize(owner));
  fill<<<1, 1, 0, other>>>(scratch);
  return expect(scratch, 5);
}
