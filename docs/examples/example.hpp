#pragma once

// What the examples take for granted: a small array in device memory, and checks that end the program.

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <vector>

inline void require(bool holds, const char* otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise);
  std::exit(1);
}

inline void check(hipError_t error) { require(error == hipSuccess, hipGetErrorString(error)); }

template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size) { check(hipMalloc(&data_, size * sizeof(T))); }
  device_array(std::initializer_list<T> items) : device_array(items.size()) {
    check(hipMemcpy(static_cast<void*>(data_), static_cast<const void*>(items.begin()), items.size() * sizeof(T),
                    hipMemcpyHostToDevice));
  }
  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;
  ~device_array() { check(hipFree(static_cast<void*>(data_))); }

  T* data() const { return data_; }

 private:
  T* data_ = nullptr;
};

/// The device memory at `items` must begin with `wanted`.
template <class T>
void expect(const T* items, std::initializer_list<std::type_identity_t<T>> wanted) {
  std::vector<T> got(wanted.size());
  check(hipMemcpy(got.data(), items, got.size() * sizeof(T), hipMemcpyDeviceToHost));
  require(got == std::vector<T>(wanted), "an example gave another result than it shows");
}
