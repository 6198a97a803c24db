// A table is freed before the last kernel that reads it.
// expect: use-after-free
// wave: 32 64
#include "harness.h"

__global__ void look_up(const int* table, int* out) {
  *out = table[3];  // <- reported
}

int main() {
  int *table = filled(8, 5), *out = filled(1, 0);
  if (!fixed) check(hipFree(table));  // <- reported
  look_up<<<1, 1>>>(table, out);
  return expect(out, 5);
}
