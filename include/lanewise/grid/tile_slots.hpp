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

/// Counts of items. They stay far below 2^56, so each shares a single word with a status.
template <std::size_t Count>
struct counters {
  std::uint64_t of[Count];

  friend LANEWISE_DEVICE counters operator+(const counters& a, const counters& b) {
    counters sum;
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < Count; ++i) sum.of[i] = a.of[i] + b.of[i];
    return sum;
  }
};

/// Cuts a value into pieces that leave room for a status, and joins them again.
template <item T>
struct pieces {
  static constexpr std::size_t count = word_count<T>;

  LANEWISE_DEVICE static counters<count> cut(const T& value) {
    const words<count> bits = detail::to_words(value);
    counters<count> all;
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < count; ++i) all.of[i] = bits.at[i];
    return all;
  }

  LANEWISE_DEVICE static T join(const counters<count>& all) {
    words<count> bits;
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < count; ++i) bits.at[i] = static_cast<std::uint32_t>(all.of[i]);
    return from_words<T>(bits);
  }
};

template <std::size_t Count>
struct pieces<counters<Count>> {
  static constexpr std::size_t count = Count;
  LANEWISE_DEVICE static counters<Count> cut(const counters<Count>& value) { return value; }
  LANEWISE_DEVICE static counters<Count> join(const counters<Count>& all) { return all; }
};

/// Each piece of the value shares an atomic word with a copy of the status. A reader that sees one status in all the
/// words has that status's value, with no need for ordering.
template <item T, memory_order Publish, memory_order Observe>
class alignas(slot_alignment) packed_slot {
  static constexpr std::size_t count = pieces<T>::count;
  static constexpr unsigned status_shift = 56;

 public:
  struct observation {
    tile_status status;
    counters<count> payload;
  };

  LANEWISE_DEVICE void publish(tile_status status, const T& value) {
    const counters<count> payload = pieces<T>::cut(value);
    const std::uint64_t tag = std::uint64_t{static_cast<std::uint8_t>(status)} << status_shift;
    // One ordered word is enough, since a reader waits for them all.
    atomic_store<Publish, memory_scope::device>(&tagged_[0], tag | payload.of[0]);
    LANEWISE_UNROLL
    for (std::size_t i = 1; i < count; ++i) {
      atomic_store<memory_order::relaxed, memory_scope::device>(&tagged_[i], tag | payload.of[i]);
    }
  }

  LANEWISE_DEVICE observation observe() const {
    std::uint64_t tagged[count];
    LANEWISE_UNROLL
    for (std::size_t i = 1; i < count; ++i)
      tagged[i] = atomic_load<memory_order::relaxed, memory_scope::device>(&tagged_[i]);
    tagged[0] = atomic_load<Observe, memory_scope::device>(&tagged_[0]);
    observation seen{.status = static_cast<tile_status>(tagged[0] >> status_shift), .payload = {}};
    LANEWISE_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      if (tagged[i] >> status_shift != tagged[0] >> status_shift) seen.status = tile_status::empty;
      seen.payload.of[i] = tagged[i] & ((std::uint64_t{1} << status_shift) - 1);
    }
    return seen;
  }

  LANEWISE_DEVICE T value(const observation& seen) const { return pieces<T>::join(seen.payload); }

 private:
  std::uint64_t tagged_[count];
};

/// The values lie apart from the status, each written once and then released.
template <item T>
class alignas(slot_alignment < alignof(T) ? alignof(T) : slot_alignment) wide_slot {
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
using tile_slot = std::conditional_t<pieces<T>::count * sizeof(std::uint64_t) <= slot_alignment,
                                     packed_slot<T, Publish, Observe>, wide_slot<T>>;

}  // namespace lanewise::detail
