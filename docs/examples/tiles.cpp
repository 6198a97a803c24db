// Warp and block primitives, each in a kernel that works on one tile.

#include <lanewise/lanewise.hpp>

#include "example.hpp"

namespace {

__global__ void sort_tile(float* keys, char* values, unsigned size) {
  const auto block = lanewise::this_block<64>();
  __shared__ lanewise::merge_sort_scratch<decltype(block), float, 4, char> scratch;
  const lanewise::valid_items extent{size};

  const auto sorted = merge_sort(block, lanewise::load<4>(block, keys, extent),
                                 lanewise::load<4>(block, values, extent), lanewise::greater<float>(), scratch, extent);
  store(block, keys, sorted.keys, extent);
  store(block, values, sorted.values, extent);
}

__global__ void merge_halves(const int* keys, unsigned half, int* out) {
  const auto block = lanewise::this_block<2>();
  const lanewise::less<int> less;
  const unsigned diagonal = block.rank() * 3;
  const unsigned from_a = lanewise::merge_path(keys, half, keys + half, half, diagonal, less);
  store(block, out, lanewise::serial_merge<3>(keys, from_a, half, half + diagonal - from_a, 2 * half, less).keys);
}

__global__ void segment_totals(int* data, const bool* heads) {
  const auto warp = lanewise::this_warp<4>();
  const lanewise::segment_head flag{heads[threadIdx.x]};
  data[threadIdx.x] = segmented_reduce(warp, data[threadIdx.x], flag, lanewise::plus<int>());
}

__global__ void repeat(const char* values, const int* lengths, char* out) {
  const auto block = lanewise::this_block<3>();
  __shared__ lanewise::run_length_scratch<decltype(block), char, 1> scratch;

  const auto runs = share_runs(block, lanewise::load<1>(block, values), lanewise::load<1>(block, lengths), scratch);
  for (unsigned first = 0; first < runs.size; first += 3 * 2) {
    const auto decoded = lanewise::run_length_decode<2>(block, runs, first);
    store(block, out + first, decoded.items, lanewise::valid_items{runs.size - first});
  }
}

__global__ void count_bins(const int* samples, unsigned* counts) {
  const auto block = lanewise::this_block<3>();
  histogram(block, lanewise::load<2>(block, samples), counts, 3);
}

}  // namespace

int main() {
  const device_array<float> keys{1.5F, 4, -2, 4, 3};
  const device_array<char> values{'a', 'b', 'c', 'd', 'e'};
  hipLaunchKernelGGL(sort_tile, 1, 64, 0, nullptr, keys.data(), values.data(), 5);
  expect(values.data(), {'b', 'd', 'e', 'a', 'c'});

  const device_array<int> halves{0, 2, 2, 0, 1, 9};
  const device_array<int> merged(6);
  hipLaunchKernelGGL(merge_halves, 1, 2, 0, nullptr, halves.data(), 3, merged.data());
  expect(merged.data(), {0, 0, 1, 2, 2, 9});

  const device_array<int> data{1, 2, 3, 4};
  const device_array<bool> heads{true, false, false, true};
  hipLaunchKernelGGL(segment_totals, 1, 4, 0, nullptr, data.data(), heads.data());
  expect(data.data(), {6, 6, 6, 4});

  const device_array<int> lengths{2, 0, 5};
  const device_array<char> repeated(7);
  hipLaunchKernelGGL(repeat, 1, 3, 0, nullptr, values.data(), lengths.data(), repeated.data());
  expect(repeated.data(), {'b', 'b', 'e', 'e', 'e', 'e', 'e'});

  const device_array<unsigned> counts(3);
  hipLaunchKernelGGL(count_bins, 1, 3, 0, nullptr, halves.data(), counts.data());
  expect(counts.data(), {2, 1, 2});
}
