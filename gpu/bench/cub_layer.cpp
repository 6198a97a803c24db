// Times the same source with CUB and with lanewise::cub. A ratio above 1 means that lanewise::cub is faster.

#include <lanewise/cub.hpp>

#include <cub/cub.cuh>

#include <cstdio>

#include "gpu/workloads/measure.hpp"

namespace lanewise::bench {
namespace {

constexpr unsigned size = 1U << 26U;

__global__ void scramble(unsigned* items) {
  const unsigned i = (blockIdx.x * blockDim.x) + threadIdx.x;
  const unsigned mixed = (i ^ (i >> 13U)) * 0x9E3779B9U;
  items[i] = (mixed ^ (mixed >> 15U)) * 0x85EBCA6BU;
}

struct scan {
  template <class Class, class T, int Count>
  __device__ static void apply(typename Class::TempStorage& storage, T (&items)[Count]) {
    Class(storage).ExclusiveSum(items, items);
  }
};

struct reduce {
  template <class Class, class T, int Count>
  __device__ static void apply(typename Class::TempStorage& storage, T (&items)[Count]) {
    const T total = Class(storage).Sum(items);
    if (threadIdx.x == 0) items[0] = total;
  }
};

struct sort {
  template <class Class, class T, int Count>
  __device__ static void apply(typename Class::TempStorage& storage, T (&items)[Count]) {
    Class(storage).Sort(items);
  }
};

/// One round is bound by memory, as most kernels are. Many show the cost of the primitive alone.
template <class Work, class Class, class T, int Threads, int Count>
__global__ __launch_bounds__(Threads) void apply_to_tiles(const unsigned* input, unsigned* output, int rounds) {
  __shared__ typename Class::TempStorage storage;
  const unsigned first = (blockIdx.x * Threads * Count) + threadIdx.x;
  T items[Count];
  // Floats are 0 or 1, so that their first sums are exact.
  for (int i = 0; i < Count; ++i)
    items[i] = static_cast<T>(input[first + (i * Threads)] & (std::is_integral_v<T> ? ~0U : 1U));
  for (int round = 0; round < rounds; ++round) {
    if (round > 0) __syncthreads();
    Work::template apply<Class>(storage, items);
  }
  for (int i = 0; i < Count; ++i) output[first + (i * Threads)] = static_cast<unsigned>(items[i]);
}

class contest {
 public:
  contest() { scramble<<<size / 256, 256>>>(input()); }

  template <class Work, class Theirs, class Ours, class T, int Threads, int Count>
  void time_blocks(const char* name) {
    const auto side = [&]<class Class>(int rounds) -> gpu_work {
      return [this, rounds] {
        apply_to_tiles<Work, Class, T, Threads, Count>
            <<<size / (Threads * Count), Threads>>>(input(), output(), rounds);
        return hipGetLastError();
      };
    };
    const std::vector<gpu_work> sides {
      side.template operator()<Theirs>(1),
      side.template operator()<Ours>(1),
      side.template operator()<Theirs>(8),
      side.template operator()<Ours>(8)
    };
    const std::vector<double> seconds = median_seconds(sides);
    std::printf("%-14s %-5s %4d x %-2d  once %.3f ms, %.2fx;  8 times %.3f ms, %.2fx%s\n", name,
                std::is_integral_v<T> ? "u32" : "f32", Threads, Count, seconds[1] * 1e3, seconds[0] / seconds[1],
                seconds[3] * 1e3, seconds[2] / seconds[3], verdict(sides[0], sides[1], size));
  }

  template <class T, int Threads, int Count>
  void time_scan_and_reduce() {
    time_blocks<scan, ::cub::BlockScan<T, Threads>, cub::BlockScan<T, Threads>, T, Threads, Count>("BlockScan");
    time_blocks<scan, ::cub::BlockScan<T, Threads, ::cub::BLOCK_SCAN_WARP_SCANS>,
                cub::BlockScan<T, Threads, cub::BLOCK_SCAN_WARP_SCANS>, T, Threads, Count>(" by warp scans");
    time_blocks<reduce, ::cub::BlockReduce<T, Threads>, cub::BlockReduce<T, Threads>, T, Threads, Count>("BlockReduce");
  }

  template <int Threads, int Count>
  void time_sort() {
    time_blocks<sort, ::cub::BlockRadixSort<unsigned, Threads, Count>, cub::BlockRadixSort<unsigned, Threads, Count>,
                unsigned, Threads, Count>("BlockRadixSort");
  }

  void time_call(const char* name, const scratch_call& theirs, const scratch_call& layer, const scratch_call& own) {
    std::vector<gpu_work> sides;
    for (const scratch_call& call : {theirs, layer, own}) {
      const std::size_t needed = scratch_needed(call);
      sides.emplace_back([call, needed, scratch = allocate(needed)] {
        std::size_t bytes = needed;
        return call(scratch.get(), bytes);
      });
    }
    const std::vector<double> seconds = median_seconds(sides);
    std::printf("%-28s %.3f ms, %.2fx CUB, %.3fx lanewise's own call%s\n", name, seconds[1] * 1e3,
                seconds[0] / seconds[1], seconds[2] / seconds[1], verdict(sides[0], sides[1], size));
  }

  unsigned* input() const { return reinterpret_cast<unsigned*>(input_.get()); }
  unsigned* output() const { return reinterpret_cast<unsigned*>(output_.get()); }
  bool all_agreed() const { return all_agreed_; }

 private:
  const char* verdict(const gpu_work& theirs, const gpu_work& ours, std::size_t items) {
    if (same_output(theirs, ours, {{output(), items * sizeof(unsigned)}})) return "";
    all_agreed_ = false;
    return "  RESULTS DIFFER";
  }

  device_memory input_ = allocate(size * sizeof(unsigned));
  device_memory output_ = allocate(size * sizeof(unsigned));
  bool all_agreed_ = true;
};

bool run_contest() {
  contest race;
  race.time_scan_and_reduce<unsigned, 128, 4>();
  race.time_scan_and_reduce<float, 256, 8>();
  race.time_scan_and_reduce<float, 1024, 1>();
  race.time_sort<128, 4>();
  race.time_sort<256, 16>();
  race.time_sort<1024, 2>();

  const unsigned* const in = race.input();
  unsigned* const out = race.output();
  race.time_call(
      "DeviceScan::InclusiveSum",
      [=](void* scratch, std::size_t& bytes) { return ::cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, size); },
      [=](void* scratch, std::size_t& bytes) { return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, size); },
      [=](void* scratch, std::size_t& bytes) { return lanewise::inclusive_scan(scratch, bytes, in, out, size); });
  race.time_call(
      "DeviceRadixSort::SortKeys",
      [=](void* scratch, std::size_t& bytes) {
        return ::cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, size);
      },
      [=](void* scratch, std::size_t& bytes) { return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, size); },
      [=](void* scratch, std::size_t& bytes) { return lanewise::radix_sort_keys(scratch, bytes, in, out, size); });
  return race.all_agreed();
}

}  // namespace
}  // namespace lanewise::bench

int main() { return lanewise::bench::run_contest() ? 0 : 1; }
