#include "contest.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <stdexcept>

namespace lanewise::bench {
namespace {

/// gpu/bench/results.py knows it.
constexpr const char* no_peer_message = "the peer has no such call";

bool& failed() {
  static bool flag = false;
  return flag;
}

void run(benchmark::State& state, const contest& entry) {
  if (std::size_t asked = 0; entry.peer(nullptr, asked) == no_peer) {
    state.SkipWithError(no_peer_message);
    return;
  }
  const std::size_t our_bytes = scratch_needed(entry.ours);
  std::size_t bytes = std::max(our_bytes, scratch_needed(entry.peer));
  const device_memory scratch = allocate(bytes);
  const region copied = entry.arrays->inputs().front();
  const device_memory copy = allocate(copied.bytes);
  const std::vector<gpu_work> sides{
      [&] { return entry.ours(scratch.get(), bytes); }, [&] { return entry.peer(scratch.get(), bytes); },
      [&] { return hipMemcpyAsync(copy.get(), copied.data, copied.bytes, hipMemcpyDeviceToDevice); }};
  check(sides[1]());  // The peer's counts say how much is written.
  const std::vector<region> outputs = entry.arrays->outputs();
  if (!same_output(sides[0], sides[1], outputs)) throw std::runtime_error("the output differs from the peer's");

  const std::vector<double> times = median_seconds(sides);
  const double ours = times[0];
  while (state.KeepRunning()) state.SetIterationTime(ours);
  const std::size_t input_bytes = total_bytes(entry.arrays->inputs());
  const std::size_t moved = input_bytes + total_bytes(outputs);
  state.counters["bytes_moved"] = static_cast<double>(moved);
  state.counters["vs_peer"] = times[1] / ours;
  state.counters["of_copy"] = share_of_copy(moved, ours, copied.bytes, times[2]);
  const auto percent = [&](std::size_t part) {
    return 100 * static_cast<double>(part) / static_cast<double>(input_bytes);
  };
  state.counters["scratch_percent"] = percent(our_bytes);
  if (entry.double_buffer_scratch > 0)
    state.counters["double_buffer_scratch_percent"] = percent(entry.double_buffer_scratch);
}

void add(const contestant& entered, const benchmark_case& wanted) {
  const auto guarded = [prepare = entered.prepare, variant = wanted.variant](benchmark::State& state) {
    try {
      run(state, prepare(std::size_t{1} << state.range(0), variant));
    } catch (const std::runtime_error& error) {
      failed() = true;
      state.SkipWithError(error.what());
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps what it registers.
  benchmark::RegisterBenchmark(wanted.name.c_str(), guarded)
      ->ArgName("log2")
      ->DenseRange(wanted.first_power, wanted.last_power)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

std::map<std::size_t, contestant>& contestants() {
  static std::map<std::size_t, contestant> all;
  return all;
}

void register_contests() {
  for (const auto& [place, entered] : contestants()) {
    for (const benchmark_case& each : entered.cases) add(entered, each);
  }
}

bool any_failed() { return failed(); }

}  // namespace lanewise::bench
