#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>

#include "checks/race/block_order.hpp"

namespace lanewise::sim::detail::race {

/// What the newest value at each address publishes to the atomic and volatile loads that read it.
class release_sequences {
 public:
  void load(std::uintptr_t address, block_order& block, unsigned thread, memory_order order, memory_scope scope) const;

  /// Adds what the thread releases. After `end`, this begins a sequence; otherwise it continues one.
  void store(std::uintptr_t address, block_order& block, unsigned thread, memory_order order, memory_scope scope);

  void end(std::uintptr_t address) {
    if (!sequences_.empty()) sequences_.erase(address);
  }

  [[nodiscard]] vector_clock published_to_host(std::uintptr_t address) const;

  void clear() { sequences_ = {}; }

 private:
  struct local_release {
    const block_summary* block;
    vector_clock clock;
  };

  struct sequence {
    boost::container::small_vector<local_release, 1> local;  ///< For each block, what it publishes to itself.
    vector_clock device;
    vector_clock system;
  };

  boost::unordered_flat_map<std::uintptr_t, sequence> sequences_;
};

}  // namespace lanewise::sim::detail::race
