// CUB's device algorithms, on several tiles and a partial one, against the standard library's.
#include <algorithm>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <numeric>

#include "support.cuh"

constexpr int size = 20'011;

#define WITH_SCRATCH(function, ...)                                 \
  {                                                                 \
    std::size_t bytes = 0;                                          \
    check(function(nullptr, bytes, __VA_ARGS__));                   \
    check(function(allocate<char>(bytes), bytes, __VA_ARGS__));     \
  }

struct is_odd {
  __host__ __device__ bool operator()(int item) const { return item % 2 != 0; }
};

struct descending {
  __host__ __device__ bool operator()(int a, int b) const { return a > b; }
};

int main() {
  const std::vector<int> items = random_items<int>(size, 1000);
  int* const in = to_device(items);
  int* const count = allocate<int>(1);
  std::vector<int> wanted(size);

  int* out = allocate<int>(size);
  WITH_SCRATCH(cub::DeviceScan::InclusiveSum, in, out, size)
  std::partial_sum(items.begin(), items.end(), wanted.begin());
  expect("scan", to_host(out, size) == wanted);

  WITH_SCRATCH(cub::DeviceReduce::Sum, in, count, size)
  expect("reduce", to_host(count, 1)[0] == wanted.back());

  WITH_SCRATCH(cub::DeviceSelect::If, in, out, count, size, is_odd{})
  wanted.erase(std::copy_if(items.begin(), items.end(), wanted.begin(), is_odd{}), wanted.end());
  expect("select", to_host(out, to_host(count, 1)[0]) == wanted);

  wanted = items;
  std::sort(wanted.begin(), wanted.end());
  int* const sorted = allocate<int>(size);
  WITH_SCRATCH(cub::DeviceRadixSort::SortKeys, in, sorted, size)
  expect("radix sort", to_host(sorted, size) == wanted);

  out = to_device(items);
  WITH_SCRATCH(cub::DeviceMergeSort::SortKeys, out, size, descending{})
  expect("merge sort", to_host(out, size) == std::vector<int>(wanted.rbegin(), wanted.rend()));

  std::vector<int> bins(100);
  for (const int item : items) ++bins[item / 10];
  out = allocate<int>(100);
  WITH_SCRATCH(cub::DeviceHistogram::HistogramEven, in, out, 101, 0, 1000, size)
  expect("histogram", to_host(out, 100) == bins);

  int* const lengths = allocate<int>(size);
  out = allocate<int>(size);
  WITH_SCRATCH(cub::DeviceRunLengthEncode::Encode, sorted, out, lengths, count, size)
  const int runs = to_host(count, 1)[0];
  const std::vector<int> keys = to_host(out, runs);
  std::vector<int> decoded;
  auto key = keys.begin();
  for (const int length : to_host(lengths, runs)) decoded.insert(decoded.end(), length, *key++);
  expect("run-length encode", decoded == wanted && runs == 1000);
}
