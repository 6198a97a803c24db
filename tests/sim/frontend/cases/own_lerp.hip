// Valid C++17. In C++20, <math.h> makes std::lerp global, and the name collides.
// expect: clean
// wave: 32 64
#include <math.h>

#include "../../../faults/harness.h"

__device__ float lerp(float from, float to, float part) { return from + part * (to - from); }

__global__ void midpoint(int* out) { *out = static_cast<int>(lerp(2.0f, 10.0f, 0.5f)); }

int main() {
  int* out = allocate<int>(1);
  midpoint<<<1, 1>>>(out);
  return expect(out, 6);
}
