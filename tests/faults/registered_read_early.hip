// The host reads a registered buffer before the asynchronous copy into it has been waited for.
// expect: stream-race
// wave: 32 64
#include "harness.h"

int main() {
  int* device = filled(1024, 7);
  std::vector<int> host(1024);
  hipStream_t stream;
  check(hipStreamCreate(&stream));
  check(hipHostRegister(host.data(), 4096, 0));
  check(hipMemcpyAsync(host.data(), device, 4096, hipMemcpyDeviceToHost, stream));  // <- reported
  if (fixed) check(hipStreamSynchronize(stream));
  std::printf("got %d, wanted 7\n", host[1023]);  // <- reported
  check(hipStreamSynchronize(stream));
  check(hipHostUnregister(host.data()));
}
