#pragma once

#include <lanewise/sim.hpp>

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <functional>
#include <string_view>
#include <vector>

namespace race_test {

namespace sim = lanewise::sim;
using lanewise::target;

/// Zeroed device memory.
class buffer {
 public:
  explicit buffer(std::size_t count = 1024);
  buffer(const buffer&) = delete;
  buffer(buffer&&) = delete;
  buffer& operator=(const buffer&) = delete;
  buffer& operator=(buffer&&) = delete;
  ~buffer();

  [[nodiscard]] unsigned* get() const { return items_; }

 private:
  unsigned* items_ = nullptr;
};

using program = std::function<void()>;

/// A program that calls `kernel(data, flags)` on zeroed memory.
program launch(void (*kernel)(unsigned*, unsigned*), unsigned blocks, unsigned threads);

std::vector<sim::finding> findings_of(const program& run, target gpu = target::gfx1030,
                                      sim::schedule schedule = sim::schedule::in_order);

/// Whether every schedule gives exactly `expected`, such as "warning volatile-race", or nothing if that is empty, and
/// the first gives a finding whose cause holds `cause`.
testing::AssertionResult finds(const program& run, std::string_view expected, std::string_view cause = {},
                               target gpu = target::gfx1030);

inline testing::AssertionResult is_silent(const program& run) { return finds(run, ""); }

}  // namespace race_test
