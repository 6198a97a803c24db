// Instantiates the default kernels of each device-level call, for ci/amd to look for register spills.

#include <lanewise/lanewise.hpp>

#include <cstddef>
#include <cstdint>

struct pair_of_doubles {
  double first;
  double second;

  bool operator==(const pair_of_doubles&) const = default;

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

/// Equal to `wanted`.
template <class T>
struct is {
  T wanted;

  LANEWISE_HOST_DEVICE bool operator()(const T& value) const { return value == wanted; }
};

template <class T>
bool call_splits(const T* input, T* output, std::size_t size, const bool* flags, std::size_t* counts) {
  const is<T> test{};
  return lanewise::select(input, flags, output, counts, size) == hipSuccess &&
         lanewise::select(input, output, counts, size, test) == hipSuccess &&
         lanewise::unique(input, output, counts, size) == hipSuccess &&
         lanewise::unique_by_key(input, input, output, output, counts, size) == hipSuccess &&
         lanewise::partition(input, output, counts, size, test) == hipSuccess &&
         lanewise::partition_two_way(input, flags, output, output, counts, size) == hipSuccess &&
         lanewise::partition_three_way(input, output, output, output, counts, size, test, test) == hipSuccess;
}

template <class T>
bool call_all(const T* input, T* output, std::size_t size) {
  return call_splits(input, output, size, nullptr, nullptr) &&
         lanewise::inclusive_scan(input, output, size) == hipSuccess &&
         lanewise::exclusive_scan(input, output, T{}, size) == hipSuccess &&
         lanewise::deterministic_inclusive_scan(input, output, size) == hipSuccess &&
         lanewise::deterministic_exclusive_scan(input, output, T{}, size) == hipSuccess &&
         lanewise::reduce(input, output, size) == hipSuccess &&
         lanewise::transform(input, output, size, twice{}) == hipSuccess;
}

template <class Key>
bool call_sorts(const Key* input, Key* output, std::size_t size, const int* offsets) {
  return lanewise::radix_sort_keys(input, output, size) == hipSuccess &&
         lanewise::radix_sort_pairs(input, output, input, output, size) == hipSuccess &&
         lanewise::segmented_radix_sort_pairs(input, output, input, output, size, 1, offsets, offsets) == hipSuccess;
}

template bool call_sorts(const float*, float*, std::size_t, const int*);
template bool call_sorts(const std::uint64_t*, std::uint64_t*, std::size_t, const int*);
template bool call_all(const std::uint8_t*, std::uint8_t*, std::size_t);
template bool call_all(const std::uint16_t*, std::uint16_t*, std::size_t);
template bool call_all(const float*, float*, std::size_t);
template bool call_all(const std::uint64_t*, std::uint64_t*, std::size_t);
template bool call_all(const pair_of_doubles*, pair_of_doubles*, std::size_t);
