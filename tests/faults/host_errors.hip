// Each call fails on a GPU. Prints those that succeed.
// expect: clean
// wave: 32 64
#include "harness.h"

__global__ void put(int* box) { *box = 7; }

int wrong = 0;
void must_fail(const char* what, hipError_t error) {
  if (error == hipSuccess) wrong += std::printf("succeeds: %s\n", what) > 0;
}

int main() {
  int *box = filled(1, 0), *side_box = filled(1, 0), host = 0;
  hipStream_t origin, side;
  hipEvent_t start, stop;
  hipGraph_t graph;
  check(hipStreamCreateWithFlags(&origin, hipStreamNonBlocking));
  check(hipStreamCreateWithFlags(&side, hipStreamNonBlocking));
  check(hipEventCreate(&start));
  check(hipEventCreate(&stop));

  float milliseconds;
  check(hipEventRecord(start, origin));
  put<<<1, 1, 0, origin>>>(box);
  check(hipEventRecord(stop, origin));
  must_fail("elapsed time without a wait (NotReady)", hipEventElapsedTime(&milliseconds, start, stop));
  check(hipDeviceSynchronize());

  check(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  put<<<1, 1, 0, origin>>>(box);
  check(hipEventRecord(start, origin));
  check(hipStreamWaitEvent(side, start, 0));
  put<<<1, 1, 0, side>>>(side_box);
  put<<<1, 1, 0, origin>>>(box);
  must_fail("end of a capture with a fork left open (Unjoined)", hipStreamEndCapture(origin, &graph));

  check(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  must_fail("hipMemcpy during a capture (Implicit, on AMD)", hipMemcpy(&host, box, sizeof host, hipMemcpyDeviceToHost));
  static_cast<void>(hipStreamEndCapture(origin, &graph));

  return wrong;
}
