// A flag is published with no fence after the value that it announces.
// expect: global-race
// wave: 32 64
#include "harness.h"

__global__ void hand_over(int* tickets, int* flag, int* value, int* out) {
  if (atomicAdd(tickets, 1) == 0) {
    *value = 42;  // <- reported
    if (fixed) __threadfence();
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) {}
    __threadfence();
    *out = *value;  // <- reported
  }
}

int main() {
  int* out = filled(1, 0);
  hand_over<<<2, 1>>>(filled(1, 0), filled(1, 0), filled(1, 0), out);
  return expect(out, 42);
}
