// A volatile flag stands in for an atomic one.
// expect: warning volatile-race
// wave: 32 64
#include "harness.h"

__global__ void hand_over(int* tickets, int* flag, int* value, int* out) {
  volatile int* polled = flag;
  if (atomicAdd(tickets, 1) == 0) {
    *value = 42;
    __threadfence();
    if (fixed) atomicExch(flag, 1);
    else *polled = 1;  // <- reported
  } else {
    while ((fixed ? atomicAdd(flag, 0) : *polled) == 0) {}  // <- reported
    __threadfence();
    *out = *value;
  }
}

int main() {
  int* out = filled(1, 0);
  hand_over<<<2, 1>>>(filled(1, 0), filled(1, 0), filled(1, 0), out);
  return expect(out, 42);
}
