// In a kernel, clock() is the device's clock, and not the processor time of the host.
// expect: clean
// wave: 64 32
#include <hip/hip_runtime.h>

__managed__ bool is_between;

__global__ void read_clocks() {
  const long long before = clock64();
  const clock_t between = clock();
  is_between = before < between && between < clock64();
}

int main() {
  read_clocks<<<1, 1>>>();
  return hipDeviceSynchronize() == hipSuccess && is_between ? 0 : 1;
}
