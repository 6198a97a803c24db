// Thrust's algorithms, against the standard library's.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <algorithm>
#include <numeric>

#include "support.cuh"

constexpr int size = 20'011;

template <class T>
std::vector<T> first_of(const thrust::device_vector<T>& items, std::size_t count) {
  std::vector<T> copy(count);
  thrust::copy_n(items.begin(), count, copy.begin());
  return copy;
}

__global__ void sum_in_one_thread(const int* items, int* sum) { *sum = thrust::reduce(thrust::device, items, items + 100); }

int main() {
  std::vector<int> items = random_items<int>(size, 100);
  thrust::device_vector<int> keys = items;
  thrust::device_vector<int> out(size);

  const auto is_odd = [] __host__ __device__(int item) { return item % 2 != 0; };
  const auto kept = thrust::copy_if(keys.begin(), keys.end(), out.begin(), is_odd) - out.begin();
  std::vector<int> wanted;
  std::copy_if(items.begin(), items.end(), std::back_inserter(wanted), is_odd);
  expect("copy_if", first_of(out, kept) == wanted);

  thrust::sort(keys.begin(), keys.end());
  std::sort(items.begin(), items.end());
  expect("sort", first_of(keys, size) == items);

  // Sums of 8 bytes make a tile's state 16.
  const std::vector<long long> values = random_items<long long>(size, 1 << 30);
  const thrust::device_vector<long long> addends = values;
  thrust::device_vector<long long> sums(size);
  const auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), addends.begin(), out.begin(), sums.begin());
  std::vector<long long> totals(100);
  for (int index = 0; index < size; ++index) totals[items[index]] += values[index];
  expect("reduce_by_key", first_of(sums, ends.second - sums.begin()) == totals);

  sum_in_one_thread<<<1, 1>>>(keys.data().get() + 150, out.data().get());
  expect("reduce in a kernel", out[0] == std::accumulate(&items[150], &items[250], 0));
}
