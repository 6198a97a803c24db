// What a barrier and a launch cost without hooks. The peer is a bare ring of Boost.Context fibers.

#include <lanewise/sim.hpp>

#include <benchmark/benchmark.h>
#include <boost/context/fiber.hpp>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <ctime>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace {

constexpr unsigned threads = 256;
constexpr unsigned barriers = 17;
constexpr unsigned blocks = 256;
constexpr unsigned items = threads * blocks;

/// Hillis and Steele's scan of one tile: one barrier after the load, and two in each of eight steps.
template <class Barrier>
[[gnu::always_inline]] inline void scan_tile(const unsigned* in, unsigned* out, unsigned* tile, unsigned thread,
                                             Barrier barrier) {
  tile[thread] = in[thread];
  barrier();
  for (unsigned distance = 1; distance < threads; distance *= 2) {
    const unsigned below = thread >= distance ? tile[thread - distance] : 0;
    barrier();
    tile[thread] += below;
    barrier();
  }
  out[thread] = tile[thread];
}

__global__ void scan_tiles(const unsigned* in, unsigned* out) {
  __shared__ unsigned tile[threads];
  scan_tile(in + blockIdx.x * threads, out + blockIdx.x * threads, tile, threadIdx.x, [] { __syncthreads(); });
}

/// The least that fibers can do: at a barrier each lane resumes the next, and checks nothing.
class fiber_ring {
 public:
  fiber_ring(const unsigned* in, unsigned* out) : in_(in), out_(out) {
    for (unsigned lane = 0; lane < threads; ++lane) {
      fibers_[lane] = {std::allocator_arg, stack{&stacks_[lane * stack_bytes]},
                       [this, lane](fiber&& from) { return serve(lane, std::move(from)); }};
    }
  }

  void run() { switch_to(host, 0); }

 private:
  using fiber = boost::context::fiber;
  static constexpr unsigned host = threads;
  /// Not a round number, so that the tops of the stacks do not compete for one cache set.
  static constexpr std::size_t stack_bytes = 65536 + 4096 + 256;

  struct stack {
    std::byte* bottom;
    [[nodiscard]] boost::context::stack_context allocate() const { return {stack_bytes, bottom + stack_bytes}; }
    static void deallocate(boost::context::stack_context& /*stack*/) {}
  };

  [[gnu::always_inline]] void switch_to(unsigned from, unsigned to) {
    previous_ = from;
    fiber left = std::move(fibers_[to]).resume();
    fibers_[previous_] = std::move(left);
  }

  fiber serve(unsigned lane, fiber&& from) {
    fibers_[previous_] = std::move(from);
    for (;;) {
      for (unsigned block = 0; block < blocks; ++block) {
        scan_tile(in_ + block * threads, out_ + block * threads, tile_.data(), lane,
                  [&] { switch_to(lane, (lane + 1) % threads); });
      }
      switch_to(lane, lane + 1);
    }
  }

  const unsigned* in_;
  unsigned* out_;
  unsigned previous_ = host;
  std::array<unsigned, threads> tile_{};
  std::vector<std::byte> stacks_{threads * stack_bytes};
  std::array<fiber, threads + 1> fibers_;
};

/// The CPU time of all the process's threads.
template <class Work>
double cpu_seconds(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

bool holds_scans(std::span<const unsigned> in, std::span<const unsigned> out) {
  std::vector<unsigned> expected(items);
  for (unsigned first = 0; first < items; first += threads)
    std::inclusive_scan(&in[first], &in[first] + threads, &expected[first]);
  return std::ranges::equal(out, expected);
}

void scan_with_17_barriers(benchmark::State& state) {
  const lanewise::sim::scope run({.target = lanewise::sim::default_target(static_cast<unsigned>(state.range(0)))});
  unsigned* memory = nullptr;
  if (hipMallocManaged(&memory, sizeof(unsigned) * 3 * items) != hipSuccess) {
    state.SkipWithError("out of memory");
    return;
  }
  const std::span in{memory, items};
  const std::span simulated{memory + items, items};
  const std::span bare{memory + 2 * items, items};
  std::iota(in.begin(), in.end(), 1U);
  fiber_ring ring(in.data(), bare.data());

  // The two take turns, so that whatever else the machine does slows both alike.
  double simulator_seconds = 0;
  double ring_seconds = 0;
  while (state.KeepRunning()) {
    simulator_seconds +=
        cpu_seconds([&] { hipLaunchKernelGGL(scan_tiles, blocks, threads, 0, nullptr, in.data(), simulated.data()); });
    ring_seconds += cpu_seconds([&] { ring.run(); });
  }
  if (hipDeviceSynchronize() != hipSuccess || !holds_scans(in, simulated) || !holds_scans(in, bare))
    state.SkipWithError("wrong result");
  hipFree(memory);

  const double lane_barriers = static_cast<double>(state.iterations()) * items * barriers;
  state.counters["simulator_ns"] = simulator_seconds * 1e9 / lane_barriers;
  state.counters["ring_ns"] = ring_seconds * 1e9 / lane_barriers;
  state.counters["ratio"] = simulator_seconds / ring_seconds;
}
BENCHMARK(scan_with_17_barriers)
    ->ArgName("wave")
    ->Arg(32)
    ->Arg(64)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

__global__ void do_nothing() {}

void empty_launch(benchmark::State& state) {
  const auto block_threads = static_cast<unsigned>(state.range(0));
  while (state.KeepRunning()) hipLaunchKernelGGL(do_nothing, 1, block_threads, 0, nullptr);
}
BENCHMARK(empty_launch)->ArgName("threads")->Arg(1)->Arg(256)->MeasureProcessCPUTime()->Unit(benchmark::kMicrosecond);

}  // namespace
