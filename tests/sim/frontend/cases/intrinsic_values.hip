// Correct CUDA whose results differ in the simulator. Exits with the number of differences.
// expect: clean
// target: sm_90
#include <cmath>

#include "../../../faults/harness.h"

__global__ void compute(long long* out, unsigned three_bits, float minus_two) {
  out[0] = max(__popc(three_bits) - 5, 0);  // __popc and __ffs return int.
  out[1] = __ffs(three_bits & 8) - 1 < 0;
  out[2] = isnan(__powf(minus_two, 2));  // exp2(y * log2(x))
  out[3] = __fdividef(3e38F, -1.5e38F * minus_two) == 0;  // 0 past 2^126
}

int main() {
  long long* out = filled(4, 0LL);
  compute<<<1, 1>>>(out, 7, -2);
  return expect(out, 0LL) + expect(out + 1, 1LL) + expect(out + 2, 1LL) + expect(out + 3, 1LL);
}
