#include <benchmark/benchmark.h>

#include <iostream>

#include "../../sim/base/benchmark_out.hpp"
#include "contest.hpp"

int main(int argc, char** argv) {
  if (!lanewise::plain_text::may_write_benchmark_out({argv, argv + argc})) return 2;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  hipDeviceProp_t device{};
  if (const hipError_t error = hipGetDeviceProperties(&device, 0); error != hipSuccess) {
    std::cerr << "lanewise-bench-gpu: no GPU to measure: " << hipGetErrorString(error) << '\n';
    return 1;
  }
  benchmark::AddCustomContext("gpu", device.name);
  benchmark::AddCustomContext("peer", lanewise::bench::peer_name());
  lanewise::bench::register_contests();
  if (benchmark::RunSpecifiedBenchmarks() == 0) return 2;
  return lanewise::bench::any_failed() ? 1 : 0;
}
