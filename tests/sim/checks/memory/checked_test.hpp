#pragma once

#include <lanewise/sim.hpp>

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <cstddef>
#include <string>
#include <vector>

#include "base/hook_presence.hpp"

namespace lanewise::sim {

/// Runs each test under strict checks, and gives the findings as lines of text.
class checked_test : public testing::Test {
 protected:
  void SetUp() override {
    if (!detail::program_has_hooks()) GTEST_SKIP() << "built without hooks";
  }

  void TearDown() override {
    for (void* const block : blocks_) static_cast<void>(hipFree(block));
    static_cast<void>(hipGetLastError());
  }

  template <class T>
  T* unwritten(std::size_t count) {
    void* block = nullptr;
    EXPECT_EQ(hipMalloc(&block, count * sizeof(T)), hipSuccess);
    blocks_.push_back(block);
    return static_cast<T*>(block);
  }

  template <class T>
  T* zeroed(std::size_t count) {
    T* const block = unwritten<T>(count);
    EXPECT_EQ(hipMemset(block, 0, count * sizeof(T)), hipSuccess);
    return block;
  }

  template <class T>
  T* pinned(std::size_t count) {
    EXPECT_EQ(hipHostMalloc(&blocks_.emplace_back(), count * sizeof(T)), hipSuccess);
    return static_cast<T*>(blocks_.back());
  }

  template <class T>
  T* managed(std::size_t count) {
    EXPECT_EQ(hipMallocManaged(&blocks_.emplace_back(), count * sizeof(T)), hipSuccess);
    return static_cast<T*>(blocks_.back());
  }

  /// Runs one block, and returns the launch's error.
  template <class... Parameters, class... Arguments>
  static hipError_t run(unsigned threads, void (*kernel)(Parameters...), Arguments... arguments) {
    hipLaunchKernelGGL(kernel, 1, threads, 0, nullptr, arguments...);
    return hipDeviceSynchronize();
  }

  std::vector<finding> findings() const { return scope_.findings(); }

  /// "kind: message" for each finding, a line each.
  std::string found() const {
    std::string text;
    for (const finding& each : findings())
      text += (text.empty() ? "" : "\n") + std::string(name(each.kind)) + ": " + each.message;
    return text;
  }

 private:
  scope scope_{{.strict = true}};
  std::vector<void*> blocks_;
};

}  // namespace lanewise::sim
