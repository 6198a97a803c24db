#pragma once

// These tests build against the real CUB as well as ours, so they use nothing of lanewise's but HIP's names.

#include <cub/cub.cuh>
#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

namespace cub_test {

using ints = std::vector<int>;

/// Device memory that converts to its pointer by a unary plus.
template <class T>
class on_device {
 public:
  explicit on_device(const std::vector<T>& items) : size_(items.size()) {
    EXPECT_EQ(hipMalloc(&data_, size_ * sizeof(T)), hipSuccess);
    EXPECT_EQ(hipMemcpy(static_cast<void*>(data_), static_cast<const void*>(items.data()), size_ * sizeof(T),
                        hipMemcpyHostToDevice),
              hipSuccess);
  }
  explicit on_device(std::size_t size) : on_device(std::vector<T>(size)) {}
  on_device(const on_device&) = delete;
  on_device& operator=(const on_device&) = delete;
  ~on_device() { static_cast<void>(hipFree(static_cast<void*>(data_))); }

  T* operator+() const { return data_; }

  std::vector<T> read(std::size_t size) const {
    std::vector<T> items(size);
    EXPECT_EQ(hipMemcpy(items.data(), data_, size * sizeof(T), hipMemcpyDeviceToHost), hipSuccess);
    return items;
  }
  std::vector<T> read() const { return read(size_); }
  T first() const { return read(1)[0]; }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

using device_ints = on_device<int>;

/// Numbers below `limit`, in no order.
inline ints scrambled(int size, int limit) {
  ints items;
  std::uint32_t state = 1;
  for (int i = 0; i < size; ++i) {
    state = (state * 1664525U) + 1013904223U;
    items.push_back(static_cast<int>(state >> 8U) % limit);
  }
  return items;
}

template <class Function>
ints tabulate(int size, Function function) {
  ints items;
  for (int i = 0; i < size; ++i) items.push_back(function(i));
  return items;
}

inline int at(const ints& items, int i) { return items.at(static_cast<std::size_t>(i)); }
inline int sum_of(const ints& items, int begin, int end) {
  return std::accumulate(items.begin() + begin, items.begin() + end, 0);
}
inline ints positions(int size) {
  return tabulate(size, [](int i) { return i; });
}
inline ints gathered(const ints& items, const ints& order) {
  return tabulate(static_cast<int>(order.size()), [&](int i) { return at(items, at(order, i)); });
}

/// The positions of the keys after a stable sort by `key & mask`.
inline ints sorted_order(const ints& keys, bool descending = false, int mask = -1) {
  ints order = positions(static_cast<int>(keys.size()));
  const auto place = [&](int i) { return std::pair((at(keys, i) & mask) * (descending ? -1 : 1), i); };
  std::ranges::sort(order, {}, place);
  return order;
}

struct add {
  __host__ __device__ int operator()(int a, int b) const { return a + b; }
};

/// Associative, but it does not commute.
struct last_nonzero {
  __host__ __device__ int operator()(int a, int b) const { return b != 0 ? b : a; }
};

struct larger_first {
  __host__ __device__ bool operator()(int a, int b) const { return a > b; }
};

struct below {
  int limit;
  __host__ __device__ bool operator()(int a) const { return a < limit; }
};

struct twice {
  __host__ __device__ int operator()(int a) const { return 2 * a; }
};

}  // namespace cub_test

/// Makes one of CUB's calls twice: for the size of its scratch, and with it.
#define CALL(function, ...)                                        \
  do {                                                             \
    std::size_t bytes = 0;                                         \
    ASSERT_EQ(function(nullptr, bytes, __VA_ARGS__), hipSuccess);  \
    const cub_test::on_device<char> scratch(bytes);                \
    ASSERT_EQ(function(+scratch, bytes, __VA_ARGS__), hipSuccess); \
    ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);                 \
  } while (false)

#define LAUNCH(kernel, threads, ...) hipLaunchKernelGGL(kernel, 1, threads, 0, nullptr, __VA_ARGS__)
