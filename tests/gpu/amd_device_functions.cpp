// Must compile: each call from the host takes a function that only the device can call, as rocPRIM's do. HIP's clang
// alone has a say in that, since it takes the side into overload resolution.

#include <lanewise/lanewise.hpp>

#include <cstddef>

struct larger {
  __device__ int operator()(int a, int b) const { return a < b ? b : a; }
};

struct is_odd {
  __device__ bool operator()(int value) const { return value % 2 != 0; }
};

__device__ bool first_is_odd(int* in) { return *lanewise::make_transform_iterator(in, is_odd{}); }

bool call_all(const int* in, int* out, std::size_t* counts, std::size_t size) {
  const auto same_tens = [] __device__(int a, int b) -> bool { return a / 10 == b / 10; };
  const auto halve = [] __device__(int value) -> int { return value / 2; };
  return lanewise::inclusive_scan(in, out, size, larger{}) == hipSuccess &&
         lanewise::exclusive_scan(in, out, 0, size, larger{}) == hipSuccess &&
         lanewise::reduce(lanewise::make_transform_iterator(in, halve), out, size, larger{}) == hipSuccess &&
         lanewise::reduce(lanewise::make_transform_iterator(in, is_odd{}), out, size) == hipSuccess &&
         lanewise::unique_by_key(in, in, out, out, counts, size, larger{}) == hipSuccess &&
         lanewise::transform(in, out, size, halve) == hipSuccess &&
         lanewise::transform(in, in, out, size, larger{}) == hipSuccess &&
         lanewise::select(in, out, counts, size, is_odd{}) == hipSuccess &&
         lanewise::unique(in, out, counts, size, same_tens) == hipSuccess &&
         lanewise::partition_three_way(in, out, out, out, counts, size, is_odd{}, is_odd{}) == hipSuccess;
}

// The other way round: a constraint that is checked in device code cannot call a host function.
__device__ int scan_from_source(int value) {
  const auto block = lanewise::this_block<64>();
  __shared__ lanewise::scan_scratch<decltype(block), int> scratch;
  return lanewise::inclusive_scan(block, value, larger{}, scratch, [](int total) { return -total; }).item;
}
