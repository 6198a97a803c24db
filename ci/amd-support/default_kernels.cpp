// Instantiates the default kernels of each device-level call, for ci/amd to look for register spills.

#include <lanewise/lanewise.hpp>

#include <cstddef>
#include <cstdint>

struct pair_of_doubles {
  double first;
  double second;

  friend LANEWISE_HOST_DEVICE pair_of_doubles operator+(pair_of_doubles left, pair_of_doubles right) {
    return {left.first + right.first, left.second + right.second};
  }
};

struct twice {
  template <class T>
  LANEWISE_HOST_DEVICE T operator()(const T& value) const {
    return lanewise::plus<T>{}(value, value);
  }
};

template <class T>
bool call_all(const T* input, T* output, std::size_t size) {
  return lanewise::inclusive_scan(input, output, size) == hipSuccess &&
         lanewise::exclusive_scan(input, output, T{}, size) == hipSuccess &&
         lanewise::deterministic_inclusive_scan(input, output, size) == hipSuccess &&
         lanewise::deterministic_exclusive_scan(input, output, T{}, size) == hipSuccess &&
         lanewise::reduce(input, output, size) == hipSuccess &&
         lanewise::transform(input, output, size, twice{}) == hipSuccess;
}

template bool call_all(const std::uint8_t*, std::uint8_t*, std::size_t);
template bool call_all(const std::uint16_t*, std::uint16_t*, std::size_t);
template bool call_all(const float*, float*, std::size_t);
template bool call_all(const std::uint64_t*, std::uint64_t*, std::size_t);
template bool call_all(const pair_of_doubles*, pair_of_doubles*, std::size_t);
