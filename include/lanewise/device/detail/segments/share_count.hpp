#pragma once

// A list of segments that are each cut into *shares*, one for a block. The shares are numbered along the list.

#include <lanewise/lane/atomic.hpp>
#include <lanewise/warp/search.hpp>

#include <cstdint>

namespace lanewise::detail {

/// One word counts both a list's entries and their shares, so the two rise together.
struct share_count {
  std::uint64_t word;

  LANEWISE_DEVICE static share_count of_entry(unsigned shares) { return {(std::uint64_t{1} << 32U) + shares}; }

  LANEWISE_DEVICE unsigned entries() const { return static_cast<unsigned>(word >> 32U); }
  LANEWISE_DEVICE unsigned shares() const { return static_cast<unsigned>(word); }

  /// Counts one more entry, and returns what came before it.
  LANEWISE_DEVICE share_count add_entry(unsigned its_shares) {
    return {atomic_add<memory_order::relaxed, memory_scope::device>(&word, of_entry(its_shares).word)};
  }

  /// The place in the list of the entry that has the given share. Every member of the wave must call it.
  template <warp_group Warp, class Entry>
  LANEWISE_DEVICE unsigned entry_with(Warp wave, const Entry* list, unsigned share) const {
    const auto is_passed = [&](std::size_t entry) { return list[entry + 1].first_share <= share; };
    return static_cast<unsigned>(partition_point(wave, entries() - 1, is_passed));
  }
};

}  // namespace lanewise::detail
