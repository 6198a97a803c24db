// One query, whose answer is dropped, stands in for a wait. A GPU says hipErrorNotReady.
// expect: stream-race
// wave: 32 64
#include "harness.h"

__global__ void put(int* box) { *box = 7; }  // <- reported

int main() {
  int* box;
  check(hipHostMalloc(&box, sizeof(int)));
  put<<<1, 1>>>(box);
  static_cast<void>(fixed ? hipStreamSynchronize(nullptr) : hipStreamQuery(nullptr));
  return *box != 7;  // <- reported
}
