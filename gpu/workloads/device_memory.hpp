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

using device_memory = std::shared_ptr<unsigned char>;

inline device_memory allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(hipMalloc(&memory, bytes));
  return {static_cast<unsigned char*>(memory), [](void* owned) { static_cast<void>(hipFree(owned)); }};
}

template <class T>
T download(const T* address) {
  T value{};
  check(hipMemcpy(&value, address, sizeof(T), hipMemcpyDeviceToHost));
  return value;
}

}  // namespace lanewise::bench
