// Each round allocates a buffer, and only the last one is freed.
// expect: memory-leak
// wave: 32 64
// flags: --leak-check
#include "harness.h"

int main() {
  int* buffer = nullptr;
  for (int round = 0; round < 3; ++round) {
    if (fixed) check(hipFree(buffer));
    check(hipMalloc(&buffer, 256));  // <- reported
  }
  check(hipFree(buffer));
}
