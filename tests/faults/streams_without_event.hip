// One stream consumes what another produces, with no event between them.
// expect: stream-race
// wave: 32 64
#include "harness.h"

__global__ void produce(int* items) {
  items[threadIdx.x] = 21;  // <- reported
}

__global__ void consume(const int* items, int* out) {
  out[threadIdx.x] = 2 * items[threadIdx.x];  // <- reported
}

int main() {
  int *items = filled(64, 0), *out = filled(64, 0);
  hipStream_t first, second;
  hipEvent_t produced;
  check(hipStreamCreate(&first));
  check(hipStreamCreate(&second));
  check(hipEventCreate(&produced));
  produce<<<1, 64, 0, first>>>(items);
  check(hipEventRecord(produced, first));
  if (fixed) check(hipStreamWaitEvent(second, produced, 0));
  consume<<<1, 64, 0, second>>>(items, out);
  return expect(out + 63, 42);
}
