#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <memory>
#include <stdexcept>

namespace lanewise::bench {

inline void check(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

struct region {
  void* data;
  std::size_t bytes;
};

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

}  // namespace lanewise::bench
