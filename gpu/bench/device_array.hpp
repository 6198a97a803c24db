#pragma once

#include <lanewise/core/iterators.hpp>
#include <lanewise/device/transform.hpp>

#include <cstdint>
#include <memory>
#include <stdexcept>

#include "contest.hpp"

namespace lanewise::bench {

inline void check(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size) : size_(size) {
    void* memory = nullptr;
    check(hipMalloc(&memory, size * sizeof(T)));
    memory_.reset(static_cast<T*>(memory));
  }

  T* data() const { return memory_.get(); }
  region all() const { return front(size_); }
  region front(std::size_t count) const { return {data(), count * sizeof(T)}; }

  T at(std::size_t index) const {
    T value{};
    check(hipMemcpy(&value, data() + index, sizeof(T), hipMemcpyDeviceToHost));
    return value;
  }

 private:
  struct release {
    void operator()(T* memory) const { static_cast<void>(hipFree(memory)); }
  };

  std::unique_ptr<T, release> memory_;
  std::size_t size_;
};

/// Uniform bits for integers. Floats are small whole numbers of either sign, whose sums are exact in any order, so
/// that two libraries' outputs can be compared.
template <class T>
struct random_item {
  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    std::uint64_t bits = index + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * 0x9e3779b97f4a7c15U;
    bits ^= bits >> 32U;
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(bits % 201) - 100;
    } else {
      return static_cast<T>(bits);
    }
  }
};

/// Item i is `make(i)`.
template <class T, class Make = random_item<T>>
device_array<T> generated(std::size_t size, Make make = {}) {
  device_array<T> array(size);
  check(lanewise::transform(counting_iterator<std::uint64_t>(0), array.data(), size, make));
  return array;
}

}  // namespace lanewise::bench
