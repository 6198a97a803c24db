#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

namespace lanewise::sim::detail {

/// In a program that has GoogleTest, makes each error fail the test that is running.
class google_test_failures {
 public:
  /// Takes all the run's findings. Those that have happened since the last call count.
  void update(const std::vector<finding>& findings);

 private:
  std::vector<std::uint64_t> error_counts_;
  const void* test_ = nullptr;
  std::set<std::size_t> told_;  ///< The findings that have failed `test_`.
};

}  // namespace lanewise::sim::detail
