#include "contest.hpp"

#include <algorithm>
#include <array>

#include "device_array.hpp"

namespace lanewise::bench {
namespace {

constexpr int most_rounds = 5;
constexpr double enough_seconds = 0.25;
constexpr int warm_ups = 4;
constexpr int timed_runs = 15;

bool& failed() {
  static bool flag = false;
  return flag;
}

class stopwatch {
 public:
  stopwatch() {
    check(hipEventCreate(&start_));
    check(hipEventCreate(&stop_));
  }
  stopwatch(const stopwatch&) = delete;
  stopwatch& operator=(const stopwatch&) = delete;
  ~stopwatch() {
    static_cast<void>(hipEventDestroy(start_));
    static_cast<void>(hipEventDestroy(stop_));
  }

  /// From an idle stream, so launch overhead counts.
  double seconds(const std::function<hipError_t()>& work) const {
    check(hipEventRecord(start_));
    check(work());
    check(hipEventRecord(stop_));
    check(hipEventSynchronize(stop_));
    float milliseconds = 0;
    check(hipEventElapsedTime(&milliseconds, start_, stop_));
    return static_cast<double>(milliseconds) / 1e3;
  }

 private:
  hipEvent_t start_{};
  hipEvent_t stop_{};
};

std::size_t scratch_needed(const scratch_call& call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  return bytes;
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::size_t total_bytes(const std::vector<region>& regions) {
  std::size_t bytes = 0;
  for (const region& part : regions) bytes += part.bytes;
  return bytes;
}

/// The outputs, joined. They are poisoned differently for each side, so that an unwritten byte cannot match.
device_array<unsigned char> output_of(const std::function<hipError_t()>& work, const contest& entry, int poison) {
  for (const region& output : entry.outputs) check(hipMemset(output.data, poison, output.bytes));
  check(work());
  device_array<unsigned char> all(total_bytes(entry.outputs));
  unsigned char* next = all.data();
  for (const region& output : entry.outputs) {
    check(hipMemcpy(next, output.data, output.bytes, hipMemcpyDeviceToDevice));
    next += output.bytes;
  }
  return all;
}

__global__ void find_difference(const unsigned char* a, const unsigned char* b, std::size_t size, int* found) {
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x; i < size; i += threads) {
    if (a[i] != b[i]) *found = 1;
  }
}

bool differ(const device_array<unsigned char>& a, const device_array<unsigned char>& b) {
  const device_array<int> found(1);
  check(hipMemset(found.data(), 0, sizeof(int)));
  hipLaunchKernelGGL(find_difference, 4096, 256, 0, nullptr, a.data(), b.data(), a.all().bytes, found.data());
  check(hipGetLastError());
  return found.at(0) != 0;
}

}  // namespace

void run(benchmark::State& state, const contest& entry) {
  const std::size_t our_bytes = scratch_needed(entry.ours);
  std::size_t bytes = std::max(our_bytes, scratch_needed(entry.peer));
  const device_array<std::byte> scratch(bytes);
  const region& copied = entry.inputs.front();
  const device_array<std::byte> copy(copied.bytes);
  const std::array<std::function<hipError_t()>, 3> sides{
      [&] { return entry.ours(scratch.data(), bytes); }, [&] { return entry.peer(scratch.data(), bytes); },
      [&] { return hipMemcpyAsync(copy.data(), copied.data, copied.bytes, hipMemcpyDeviceToDevice); }};
  if (differ(output_of(sides[0], entry, 1), output_of(sides[1], entry, 2))) {
    throw std::runtime_error("the output differs from the peer's");
  }

  const stopwatch watch;
  std::array<std::vector<double>, sides.size()> times;
  double spent = 0;
  for (int round = 0; round < most_rounds && spent < enough_seconds; ++round) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      // It takes a few runs until the cache no longer holds what the last side wrote.
      for (int run = 0; run < warm_ups; ++run) watch.seconds(sides[side]);
      for (int run = 0; run < timed_runs; ++run) spent += times[side].emplace_back(watch.seconds(sides[side]));
    }
  }
  const double ours = median(times[0]);
  while (state.KeepRunning()) state.SetIterationTime(ours);
  const auto input_bytes = static_cast<double>(total_bytes(entry.inputs));
  const double moved = input_bytes + static_cast<double>(total_bytes(entry.outputs));
  state.counters["vs_peer"] = median(times[1]) / ours;
  state.counters["of_copy"] = (moved / ours) / (2 * static_cast<double>(copied.bytes) / median(times[2]));
  state.counters["scratch_percent"] = 100 * static_cast<double>(our_bytes) / input_bytes;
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
