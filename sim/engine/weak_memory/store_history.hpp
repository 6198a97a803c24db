#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "events/events.hpp"
#include "order/access_record.hpp"

namespace lanewise::sim::detail {

struct past_store {
  race::access_record record;
  unsigned wave = 0;
  bool is_bare = false;           ///< It is atomic, and neither releases anything nor continues a release sequence.
  std::uint64_t overwritten = 0;  ///< What a load that misses this store, and no earlier one, returns.
};

/// The latest load of a location, which the other lanes of its instruction repeat.
struct wave_load {
  race::block_serial block = 0;
  unsigned wave = 0;
  std::uint64_t pass = 0;
  call_site site{};

  friend bool operator==(const wave_load&, const wave_load&) = default;
};

/// The last `max_age` atomic and volatile stores to one place.
struct location {
  std::uintptr_t address = 0;
  std::size_t size = 0;
  std::uint32_t serial = 0;
  std::uint32_t store_count = 0;
  std::vector<past_store> stores{};  ///< Newest first.
  wave_load last_load{};
  unsigned last_age = 0;
};

/// Locations never overlap. An access that straddles some ends their history, so that everyone sees their newest value.
class store_history {
 public:
  /// The location with just the bytes of `access`, or null.
  location* find(const access_event& access);
  location& add(const access_event& access, std::uint32_t serial);
  void clear();

 private:
  static constexpr std::size_t word_bytes = 8;

  boost::unordered_flat_map<std::uintptr_t, boost::container::small_vector<location, 1>> by_word_;
};

}  // namespace lanewise::sim::detail
