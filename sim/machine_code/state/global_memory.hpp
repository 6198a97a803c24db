#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

/// The addresses that one launch may use: HIP's allocations, and those that are named to it.
class global_memory {
 public:
  void allow(std::span<const std::byte> range) { others_.push_back(range); }

  /// Throws a `fault` unless a kernel may touch these bytes.
  void require(u64 address, unsigned size, const char* action, unsigned lane) {
    if (address < recent_begin_ || address >= recent_end_ || size > recent_end_ - address)
      look_up(address, size, action, lane);
  }

 private:
  void look_up(u64 address, unsigned size, const char* action, unsigned lane);

  std::vector<std::span<const std::byte>> others_;
  u64 recent_begin_ = 0;
  u64 recent_end_ = 0;
};

}  // namespace lanewise::sim::machine_code
