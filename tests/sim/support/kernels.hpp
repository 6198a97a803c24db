#pragma once

// What tests of kernels share.

#include <lanewise/sim.hpp>

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

namespace lanewise::sim::testing {

inline constexpr std::array all_schedules{schedule::in_order, schedule::reverse, schedule::random, schedule::pct,
                                          schedule::stall};

/// Device memory that starts out filled.
template <class T>
class buffer {
 public:
  explicit buffer(std::size_t size, T value = {}) : size_(size) {
    const std::vector<T> values(size, value);
    EXPECT_EQ(hipMalloc(&data_, size * sizeof(T)), hipSuccess);
    EXPECT_EQ(hipMemcpy(static_cast<void*>(data_), static_cast<const void*>(values.data()), size * sizeof(T),
                        hipMemcpyHostToDevice),
              hipSuccess);
  }
  buffer(const buffer&) = delete;
  buffer(buffer&&) = delete;
  buffer& operator=(const buffer&) = delete;
  buffer& operator=(buffer&&) = delete;
  ~buffer() { hipFree(static_cast<void*>(data_)); }

  operator T*() const { return data_; }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(size_);
    EXPECT_EQ(hipMemcpy(static_cast<void*>(values.data()), static_cast<const void*>(data_), size_ * sizeof(T),
                        hipMemcpyDeviceToHost),
              hipSuccess);
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

/// `make(0)` to `make(size - 1)`.
template <class Make>
auto table(int size, Make make) {
  std::vector<decltype(make(0))> values;
  values.reserve(static_cast<std::size_t>(size));
  for (int index = 0; index < size; ++index) values.push_back(make(index));
  return values;
}

/// The kinds of all findings, such as "early-exit, no-progress".
inline std::string kinds(const scope& run) {
  std::string names;
  for (const finding& found : run.findings()) names.append(names.empty() ? "" : ", ").append(name(found.kind));
  return names;
}

inline ::testing::AssertionResult has_text(const std::string& text, const std::string& part) {
  return ::testing::AssertionResult(text.find(part) != std::string::npos) << "'" << part << "' in '" << text << "'";
}

/// Whether one of a side's source lines has this comment.
inline ::testing::AssertionResult is_at(const finding_side& side, const std::string& comment) {
  std::string lines;
  for (const source_frame& frame : side.frames) {
    std::ifstream file(frame.file);
    std::string line;
    for (unsigned number = 0; number < frame.line; ++number) std::getline(file, line);
    lines += line + '\n';
  }
  return has_text(lines, "// " + comment);
}

/// Runs `test(run)` under every schedule at both widths.
template <class Test>
void under_every_schedule(Test test, options chosen = {}) {
  for (const target gpu : {target::gfx90a, target::gfx1030}) {
    for (const schedule order : all_schedules) {
      chosen.target = gpu;
      chosen.schedule = order;
      const scope run(chosen);
      SCOPED_TRACE(run.replay_token());
      test(run);
    }
  }
}

/// Runs a kernel of one block that writes one value for each thread, and expects no finding.
template <class T, class Expected>
void expect_from_threads(void (*kernel)(T*), int threads, Expected expected) {
  under_every_schedule([&](const scope& run) {
    const buffer<T> out(static_cast<std::size_t>(threads));
    hipLaunchKernelGGL(kernel, 1, static_cast<unsigned>(threads), 0, nullptr, out);
    EXPECT_EQ(out.read(), table(threads, [&](int thread) -> T { return expected(thread); }));
    EXPECT_EQ(kinds(run), "");
  });
}

}  // namespace lanewise::sim::testing
