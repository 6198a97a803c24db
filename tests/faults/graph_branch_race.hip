// A captured fork whose second branch reads what the first writes. Without capture the same calls give stream-race.
// expect: stream-race
// wave: 32 64
#include "harness.h"

__global__ void produce(int* data) { data[threadIdx.x] = 7; }  // <- reported
__global__ void consume(const int* data, int* out) { out[threadIdx.x] = data[threadIdx.x]; }  // <- reported

int main() {
  int *data = filled(64, 0), *out = filled(64, 0);
  hipStream_t a, b;
  hipEvent_t fork, join;
  check(hipStreamCreate(&a)), check(hipStreamCreate(&b));
  check(hipEventCreate(&fork)), check(hipEventCreate(&join));
  check(hipStreamBeginCapture(a, hipStreamCaptureModeGlobal));
  if (!fixed) check(hipEventRecord(fork, a));
  produce<<<1, 64, 0, a>>>(data);
  if (fixed) check(hipEventRecord(fork, a));
  check(hipStreamWaitEvent(b, fork, 0));
  consume<<<1, 64, 0, b>>>(data, out);
  check(hipEventRecord(join, b));
  check(hipStreamWaitEvent(a, join, 0));
  hipGraph_t graph;
  hipGraphExec_t exec;
  check(hipStreamEndCapture(a, &graph));
  check(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  check(hipGraphLaunch(exec, a));
  return expect(out, 7);
}
