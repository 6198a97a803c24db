#include <benchmark/benchmark.h>

#include "../base/benchmark_out.hpp"

int main(int argc, char** argv) {
  if (!lanewise::plain_text::may_write_benchmark_out({argv, argv + argc})) return 2;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : 0;
}
