#pragma once

// How one tile's status and value lie in memory. All zero bytes are an empty slot.

#include <lanewise/lane/atomic.hpp>
#include <lanewise/lane/bits.hpp>

#include <cstdint>

namespace lanewise::detail {

enum class tile_status : std::uint8_t {
  empty,
  aggregate,  ///< The value combines the tile's own items.
  inclusive,  ///< The value combines all items up to the tile's end.
};

/// A memory sector. Tiles that shared one would slow each other's polls.
inline constexpr std::size_t slot_alignment = 32;

/// Every 32 bits of the value share an atomic word with a copy of the status. A reader that sees one status in all
/// the words has that status's value, with no need for ordering.
template <item T, memory_order Publish, memory_order Observe>
class alignas(slot_alignment) packed_slot {
  static constexpr std::size_t count = word_count<T>;
  static constexpr unsigned status_shift = 32;

 public:
  struct observation {
    tile_status status;
    words<count> bits;
  };

  LANEWISE_DEVICE void publish(tile_status status, const T& value) {
    const words<count> bits = to_words(value);
    const std::uint64_t tag = std::uint64_t{static_cast<std::uint8_t>(status)} << status_shift;
    // One ordered word is enough, since a reader waits for them all.
    atomic_store<Publish, memory_scope::device>(&tagged_[0], tag | bits.at[0]);
    LANEWISE_UNROLL
    for (std::size_t i = 1; i < count; ++i) {
      atomic_store<memory_order::relaxed, memory_scope::device>(&tagged_[i], tag | bits.at[i]);
    }
  }

  LANEWISE_DEVICE observation observe() const {
    std::uint64_t tagged[count];
    LANEWISE_UNROLL
    for (std::size_t i = 1; i < count; ++i)
      tagged[i] = atomic_load<memory_order::relaxed, memory_scope::device>(&tagged_[i]);
    tagged[0] = atomic_load<Observe, memory_scope::device>(&tagged_[0]);
    observation seen{.status = static_cast<tile_status>(tagged[0] >> status_shift), .bits = {}};
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      if (tagged[i] >> status_shift != tagged[0] >> status_shift) seen.status = tile_status::empty;
      seen.bits.at[i] = static_cast<std::uint32_t>(tagged[i]);
    }
    return seen;
  }

  LANEWISE_DEVICE T value(const observation& seen) const { return from_words<T>(seen.bits); }

 private:
  std::uint64_t tagged_[count];
};

/// The values lie apart from the status, each written once and then released.
template <item T>
class alignas(slot_alignment > alignof(T) ? slot_alignment : alignof(T)) wide_slot {
 public:
  struct observation {
    tile_status status;
  };

  LANEWISE_DEVICE void publish(tile_status status, const T& value) {
    values_.at[status == tile_status::inclusive ? 1 : 0] = value;
    atomic_store<memory_order::release, memory_scope::device>(&status_, static_cast<std::uint8_t>(status));
  }

  LANEWISE_DEVICE observation observe() const {
    return {static_cast<tile_status>(atomic_load<memory_order::acquire, memory_scope::device>(&status_))};
  }

  LANEWISE_DEVICE T value(const observation& seen) const {
    return values_.at[seen.status == tile_status::inclusive ? 1 : 0];
  }

 private:
  slots<T, 2> values_;
  std::uint32_t status_;
};

template <item T, memory_order Publish, memory_order Observe>
using tile_slot = std::conditional_t<word_count<T> * sizeof(std::uint64_t) <= slot_alignment,
                                     packed_slot<T, Publish, Observe>, wide_slot<T>>;

}  // namespace lanewise::detail
