#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>

#include "events/events.hpp"
#include "order/block_order.hpp"

namespace lanewise::sim::detail::race {

/// What the recent values at each address publish to the atomic and volatile loads that read them.
class release_sequences {
 public:
  void load(const access_event& access, block_order& block) const;

  /// Adds what the thread releases. A read-modify-write continues a sequence, and any other store begins one.
  void store(const access_event& access, block_order& block);

  /// A plain store has overwritten the address.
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

  /// One for each store since the first that released, oldest first.
  using history = boost::container::small_vector<sequence, 1>;

  static sequence& append(history& values, access_kind kind);

  boost::unordered_flat_map<std::uintptr_t, history> sequences_;
};

}  // namespace lanewise::sim::detail::race
