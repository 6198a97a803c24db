#include "gpu/workloads/measure.hpp"

#include <algorithm>

namespace lanewise::bench {
namespace {

constexpr int most_rounds = 5;
constexpr double enough_seconds = 0.25;
constexpr int warm_ups = 4;
constexpr int timed_runs = 15;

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
  double seconds(const gpu_work& work) const {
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

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// The outputs, joined. They are poisoned differently for each side, so that an unwritten byte cannot match.
device_memory output_of(const gpu_work& work, const std::vector<region>& outputs, int poison) {
  for (const region& output : outputs) check(hipMemset(output.data, poison, output.bytes));
  check(work());
  device_memory all = allocate(total_bytes(outputs));
  unsigned char* next = all.get();
  for (const region& output : outputs) {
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

}  // namespace

std::size_t scratch_needed(const scratch_call& call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  return bytes;
}

std::size_t total_bytes(const std::vector<region>& regions) {
  std::size_t bytes = 0;
  for (const region& part : regions) bytes += part.bytes;
  return bytes;
}

bool same_output(const gpu_work& first, const gpu_work& second, const std::vector<region>& outputs) {
  const device_memory a = output_of(first, outputs, 1);
  const device_memory b = output_of(second, outputs, 2);
  const device_memory flag = allocate(sizeof(int));
  auto* const found = reinterpret_cast<int*>(flag.get());
  check(hipMemset(found, 0, sizeof(int)));
  hipLaunchKernelGGL(find_difference, 4096, 256, 0, nullptr, a.get(), b.get(), total_bytes(outputs), found);
  check(hipGetLastError());
  return download(found) == 0;
}

std::vector<double> median_seconds(const std::vector<gpu_work>& sides) {
  const stopwatch watch;
  std::vector<std::vector<double>> times(sides.size());
  double spent = 0;
  for (int round = 0; round < most_rounds && spent < enough_seconds; ++round) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      // It takes a few runs until the cache no longer holds what the last side wrote.
      for (int run = 0; run < warm_ups; ++run) watch.seconds(sides[side]);
      for (int run = 0; run < timed_runs; ++run) spent += times[side].emplace_back(watch.seconds(sides[side]));
    }
  }
  std::vector<double> medians(sides.size());
  std::ranges::transform(times, medians.begin(), median);
  return medians;
}

double share_of_copy(std::size_t moved, double seconds, std::size_t copied, double copy_seconds) {
  return (static_cast<double>(moved) / seconds) / (2 * static_cast<double>(copied) / copy_seconds);
}

}  // namespace lanewise::bench
