#pragma once

#include <array>
#include <cstddef>

#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

inline constexpr unsigned line_bytes = 64;

/// How many of a wave's two levels of cache a load bypasses.
enum class bypass : u8 { none, near, both };

/// A direct-mapped, write-through cache that nothing keeps coherent: a line stays until it is evicted or invalidated.
class cache {
 public:
  void invalidate() { ++epoch_; }

  /// The cached copy of a line, which is an address over `line_bytes`, or null.
  std::byte* find(u64 line) {
    entry& place = entries_[line % entries_.size()];
    return place.line == line && place.epoch == epoch_ ? place.bytes.data() : nullptr;
  }

  std::byte* fill(u64 line, const std::byte* bytes);
  void evict(u64 line);

 private:
  struct entry {
    u64 line = 0;
    u64 epoch = 0;
    std::array<std::byte, line_bytes> bytes{};
  };

  std::array<entry, 256> entries_{};
  u64 epoch_ = 1;
};

/// The caches between one wave and global memory, which always holds the newest values.
struct cache_path {
  cache* near = nullptr;  ///< Its compute unit's: L1 on CDNA, and L0 on RDNA.
  cache* far = nullptr;   ///< CDNA 3's L2, or RDNA's L1. On CDNA 2 every instruction treats both levels as one.

  /// The bytes that a load sees. Those of two lines are joined in `buffer`.
  const std::byte* load(u64 address, unsigned size, bypass skipped, std::byte* buffer) const;
  /// The wave has stored these bytes to memory.
  void write_through(u64 address, unsigned size) const;
  /// An atomic works on memory, and its wave must then see nothing older.
  void evict(u64 address) const;
};

}  // namespace lanewise::sim::machine_code
