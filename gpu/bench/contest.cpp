#include "contest.hpp"

#include <algorithm>
#include <stdexcept>

namespace lanewise::bench {
namespace {

bool& failed() {
  static bool flag = false;
  return flag;
}

}  // namespace

void run(benchmark::State& state, const contest& entry) {
  const std::size_t our_bytes = scratch_needed(entry.ours);
  std::size_t bytes = std::max(our_bytes, scratch_needed(entry.peer));
  const device_array<std::byte> scratch(bytes);
  const region& copied = entry.inputs.front();
  const device_array<std::byte> copy(copied.bytes);
  const std::vector<gpu_work> sides{
      [&] { return entry.ours(scratch.data(), bytes); }, [&] { return entry.peer(scratch.data(), bytes); },
      [&] { return hipMemcpyAsync(copy.data(), copied.data, copied.bytes, hipMemcpyDeviceToDevice); }};
  if (!same_output(sides[0], sides[1], entry.outputs)) throw std::runtime_error("the output differs from the peer's");

  const std::vector<double> times = median_seconds(sides);
  const double ours = times[0];
  while (state.KeepRunning()) state.SetIterationTime(ours);
  const std::size_t input_bytes = total_bytes(entry.inputs);
  const std::size_t moved = input_bytes + total_bytes(entry.outputs);
  state.counters["bytes_moved"] = static_cast<double>(moved);
  state.counters["vs_peer"] = times[1] / ours;
  state.counters["of_copy"] = share_of_copy(moved, ours, copied.bytes, times[2]);
  state.counters["scratch_percent"] = 100 * static_cast<double>(our_bytes) / static_cast<double>(input_bytes);
}

void add(const std::string& name, const std::function<void(benchmark::State& state, std::size_t size)>& body,
         int first_power, int last_power) {
  const auto guarded = [body](benchmark::State& state) {
    try {
      body(state, std::size_t{1} << state.range(0));
    } catch (const std::runtime_error& error) {
      failed() = true;
      state.SkipWithError(error.what());
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps what it registers.
  benchmark::RegisterBenchmark(name.c_str(), guarded)
      ->ArgName("log2")
      ->DenseRange(first_power, last_power)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

bool any_failed() { return failed(); }

}  // namespace lanewise::bench
