// How many wave instructions the interpreter runs in a second of one core's time, on the library's kernels.

#include <lanewise/device/radix_sort.hpp>
#include <lanewise/device/scan.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

namespace {

constexpr unsigned size = 1U << 18U;

hipError_t scan(unsigned* in, unsigned* out) { return lanewise::inclusive_scan(in, out, size); }
hipError_t sort(unsigned* in, unsigned* out) { return lanewise::radix_sort_keys(in, out, size); }

void interpret(benchmark::State& state, hipError_t (*call)(unsigned*, unsigned*)) {
  unsigned* items = nullptr;
  if (hipMallocManaged(&items, 2 * size * sizeof(unsigned)) != hipSuccess) return state.SkipWithError("no memory");
  std::generate_n(items, size, std::mt19937(1));
  const std::uint64_t before = lanewise_wave_instructions();
  for (auto _ : state) {
    if (call(items, items + size) != hipSuccess || hipDeviceSynchronize() != hipSuccess)
      state.SkipWithError("the call failed");
  }
  state.counters["wave_instructions"] = {static_cast<double>(lanewise_wave_instructions() - before),
                                         benchmark::Counter::kIsRate};
  static_cast<void>(hipFree(items));
}

BENCHMARK_CAPTURE(interpret, scan, scan)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(interpret, sort, sort)->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
