#pragma once

#include <cstdint>

#include "events/call_site.hpp"
#include "order/vector_clock.hpp"

namespace lanewise::sim::detail::race {

inline constexpr unsigned word_bytes = 4;
inline constexpr unsigned all_bytes = (1U << word_bytes) - 1;

/// Numbers blocks in the order in which they start, across launches.
using block_serial = std::uint32_t;

enum class atomicity : std::uint8_t { plain, volatile_, block, device, system };

/// Accesses to some bytes of one word that some threads of one row made at the same moment and site.
struct access_record {
  block_serial block;
  moment when;
  call_chain site;
  row_mask threads;
  // No field straddles two bytes: loading one that does stalls after each store to its neighbours.
  std::uint8_t row : 6;
  bool overwritten : 1;  ///< A later store has changed what this one stored.
  bool observed : 1;     ///< An atomic load has seen this store, and stands in for it against later writes.
  std::uint8_t bytes : word_bytes;
  race::atomicity atomicity : 3;
  bool writes : 1;

  [[nodiscard]] bool empty() const { return threads == 0 || bytes == 0; }
  [[nodiscard]] bool atomic() const { return atomicity >= atomicity::block; }
  [[nodiscard]] bool device_wide() const { return atomicity >= atomicity::device; }
  /// Atomic and volatile accesses can carry synchronisation.
  [[nodiscard]] bool signals() const { return atomicity != atomicity::plain; }
  [[nodiscard]] bool covers(const access_record& other) const { return (other.bytes & ~bytes) == 0; }

  void keep_bytes(unsigned kept) { bytes = bytes & kept & all_bytes; }
};
static_assert(sizeof(access_record) == 16);

/// Whether the two are atomics whose scopes include each other's threads.
inline bool mutually_atomic(const access_record& a, const access_record& b) {
  return a.block == b.block ? a.atomic() && b.atomic() : a.device_wide() && b.device_wide();
}

/// Whether two accesses to the same bytes race unless something orders them.
inline bool conflicts(const access_record& earlier, const access_record& later) {
  return (later.writes ? !earlier.observed : earlier.writes) && !mutually_atomic(earlier, later);
}

/// Whether all that conflicts with `earlier` conflicts with `later` too. If so, and `earlier` happens before `later`,
/// then `earlier` can be forgotten.
inline bool supersedes(const access_record& later, const access_record& earlier) {
  if (!later.signals()) return later.writes || !earlier.writes;
  return later.writes == earlier.writes && later.atomicity == earlier.atomicity &&
         (later.block == earlier.block || !later.atomic());
}

/// Whether `reader`, which sees the newest value, comes after the atomic write `earlier` for that reason alone.
inline bool follows(const access_record& reader, const access_record& earlier) {
  return earlier.writes && mutually_atomic(earlier, reader) && (earlier.device_wide() || !reader.device_wide());
}

/// Adds `added` to `into` if they differ only in their threads, or only in their bytes.
inline bool coalesce(access_record& into, const access_record& added) {
  if (into.site != added.site || into.when != added.when || into.block != added.block || into.row != added.row ||
      into.writes != added.writes || into.atomicity != added.atomicity || into.overwritten || into.observed)
    return false;
  if (into.bytes == added.bytes) {
    into.threads |= added.threads;
    return true;
  }
  if (into.threads != added.threads) return false;
  into.bytes = (into.bytes | added.bytes) & all_bytes;
  return true;
}

}  // namespace lanewise::sim::detail::race
