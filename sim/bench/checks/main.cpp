// What the checks cost: against Oclgrind, and as the input grows. Every run checks its output and its findings.

#include <lanewise/sim.hpp>

#include <benchmark/benchmark.h>
#include <hip/hip_runtime.h>
#include <malloc.h>

#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "oclgrind_scan.hpp"
#include "scans.hpp"

namespace bench {
namespace {

namespace sim = lanewise::sim;

enum class kernel : std::uint8_t { tiles, look_back };

struct cost {
  double seconds = 0;
  double heap_bytes = 0;
};

double heap_in_use() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Processor time over all threads, and growth of the heap.
cost cost_of(const std::function<void()>& work) {
  const double heap = heap_in_use();
  const std::clock_t start = std::clock();
  work();
  return {static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, heap_in_use() - heap};
}

void require(bool holds, const char* problem) {
  if (!holds) throw std::runtime_error{problem};
}

template <class T>
std::vector<T> make_input(std::size_t items) {
  std::vector<T> input(items);
  std::iota(input.begin(), input.end(), T{1});
  return input;
}

template <class T>
std::vector<T> scanned(std::vector<T> items, std::size_t run) {
  for (std::size_t at = 0; at < items.size(); ++at)
    if (at % run != 0) items[at] = static_cast<T>(items[at] + items[at - 1]);
  return items;
}

template <class T>
auto upload(const std::vector<T>& items) {
  void* memory = nullptr;
  require(hipMalloc(&memory, items.size() * sizeof(T)) == hipSuccess &&
              hipMemcpy(memory, items.data(), items.size() * sizeof(T), hipMemcpyHostToDevice) == hipSuccess,
          "the upload failed");
  return std::unique_ptr<T, hipError_t (*)(void*)>{static_cast<T*>(memory), hipFree};
}

/// The launch runs before the call returns, and the checks keep their state until the host synchronises.
template <kernel Kernel, class T>
cost simulate(std::size_t items, sim::schedule schedule, unsigned resident) {
  const sim::scope checked{{.schedule = schedule, .seed = 1, .resident = resident, .strict = true}};
  const auto tiles = static_cast<unsigned>(items / tile_items);
  const std::vector<T> input = make_input<T>(items);
  std::vector<T> output(items);
  const auto in = upload(input);
  const auto out = upload(output);
  const auto states = upload(std::vector<std::uint64_t>(tiles + 1));

  const cost launch = cost_of([&] {
    if constexpr (Kernel == kernel::tiles) {
      scan_tiles(in.get(), out.get(), tiles);
    } else {
      scan_with_look_back(in.get(), out.get(), states.get(), tiles);
    }
  });
  require(hipMemcpy(output.data(), out.get(), items * sizeof(T), hipMemcpyDeviceToHost) == hipSuccess,
          "the kernel failed");
  require(output == scanned(input, Kernel == kernel::tiles ? tile_items : items), "the output is wrong");
  require(checked.findings().empty(), "a check reported a finding");
  require(launch.heap_bytes > 0, "the checks are off: this build has no hooks");
  return launch;
}

double lane_barrier_ns(const cost& run, std::size_t items) {
  return run.seconds * 1e9 / static_cast<double>(items * barriers);
}

/// Makes the simulator's threads and stacks, which last for the life of the process.
void warm_up(unsigned resident) {
  simulate<kernel::look_back, std::uint32_t>(std::size_t{2} * resident * tile_items, sim::schedule::random, resident);
}

void against_oclgrind(benchmark::State& state) {
  const auto items = static_cast<std::size_t>(state.range(0));
  warm_up(8);
  for ([[maybe_unused]] const auto iteration : state) {
    const cost ours = simulate<kernel::tiles, std::uint32_t>(items, sim::schedule::in_order, 8);
    cost theirs;
    const auto input = make_input<std::uint32_t>(items);
    const auto output = oclgrind_scan_tiles(input, [&](const auto& launch) { theirs = cost_of(launch); });
    require(output == scanned(input, tile_items), "Oclgrind's output is wrong");
    state.SetIterationTime(ours.seconds);
    state.counters["ns_per_lane_barrier"] = lane_barrier_ns(ours, items);
    state.counters["oclgrind_ns"] = lane_barrier_ns(theirs, items);
    state.counters["speedup"] = theirs.seconds / ours.seconds;
  }
}

template <kernel Kernel, class T, sim::schedule Schedule, unsigned Resident>
void growth(benchmark::State& state) {
  const auto items = static_cast<std::size_t>(state.range(0));
  warm_up(Resident);
  for ([[maybe_unused]] const auto iteration : state) {
    const cost run = simulate<Kernel, T>(items, Schedule, Resident);
    state.SetIterationTime(run.seconds);
    state.counters["ns_per_item"] = run.seconds * 1e9 / static_cast<double>(items);
    state.counters["shadow_per_byte"] = run.heap_bytes / static_cast<double>(2 * items * sizeof(T));
  }
}

void once(benchmark::internal::Benchmark* each) { each->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond); }

void up_to_2_24(benchmark::internal::Benchmark* each) {
  each->Apply(once)->RangeMultiplier(16)->Range(1 << 16, 1 << 24);
}

using enum sim::schedule;
BENCHMARK(against_oclgrind)->Apply(once)->Arg(1 << 15);
BENCHMARK(growth<kernel::tiles, std::uint32_t, in_order, 8>)->Name("growth/tiles/u32")->Apply(up_to_2_24);
BENCHMARK(growth<kernel::tiles, std::uint8_t, in_order, 8>)->Name("growth/tiles/u8")->Apply(up_to_2_24);
BENCHMARK(growth<kernel::look_back, std::uint32_t, in_order, 8>)->Name("growth/look_back/in_order")->Apply(up_to_2_24);
BENCHMARK(growth<kernel::look_back, std::uint32_t, random, 16>)->Name("growth/look_back/random")->Apply(up_to_2_24);

}  // namespace
}  // namespace bench
