#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "events/place.hpp"

namespace lanewise::sim::detail {

// Host code that was built beside a device pass tests its addresses against these in line.
extern "C" {
extern constinit std::uintptr_t lanewise_watched_begin;
extern constinit std::uintptr_t lanewise_watched_end;
}

/// Widens that range to hold these bytes.
void watch_host_accesses(std::uintptr_t begin, std::size_t size);

/// The simulated device's memory. Each power-of-two size of chunk has a range of addresses to itself, so the owner of
/// an address is found by two shifts. At least half of a chunk is red zone, which takes addresses but no memory.
class heap {
 public:
  /// Whether an address is in the device's range. Safe without the device's lock, and from hooks.
  static bool contains(std::uintptr_t address);

  /// Whether these bytes may touch a registered range. Safe without the device's lock, and from hooks.
  static bool may_be_registered(std::uintptr_t address, std::size_t size);

  /// Null if the addresses for that size have run out.
  allocation* allocate(std::size_t size, allocation_kind kind, call_site site);
  void free(const allocation& live, call_site site);

  // While a graph holds an allocation, a free keeps its memory, so that the next launch can revive it.
  void hold(const allocation& live);
  void revive(const allocation& held) { records_[held.slot].freed = false; }
  void let_go(const allocation& held);

  /// Makes the host's own memory a pinned allocation, without red zones, until it is freed.
  allocation& register_range(std::uintptr_t base, std::size_t size, call_site site);
  /// A registered range that overlaps these bytes.
  [[nodiscard]] std::optional<place> find_registered(std::uintptr_t address, std::size_t size) const;

  [[nodiscard]] const std::vector<allocation*>& registered() const { return registered_; }

  /// The address must be in the device's range.
  [[nodiscard]] place classify(std::uintptr_t address) const;

  [[nodiscard]] const std::deque<allocation>& records() const { return records_; }

  /// The id of the latest allocation.
  [[nodiscard]] std::uint64_t allocations_made() const { return allocations_made_; }

  /// The bytes of live device and managed allocations.
  [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }

  static constexpr unsigned smallest_chunk_bits = 13;
  static constexpr unsigned range_bits = 36;
  static constexpr unsigned size_classes = range_bits - smallest_chunk_bits + 1;

 private:
  struct size_class {
    std::vector<allocation*> chunks;
    std::deque<allocation*> quarantine;  ///< Freed, oldest first.
  };

  allocation* find_chunk(unsigned chunk_bits);
  void release(allocation& record);
  void bound_registered() const;

  std::array<size_class, size_classes> classes_;
  std::deque<allocation> records_;
  std::vector<allocation*> registered_;
  std::vector<allocation*> unregistered_;  ///< Records to use again.
  std::uint64_t allocations_made_ = 0;
  std::size_t bytes_in_use_ = 0;
};

}  // namespace lanewise::sim::detail
