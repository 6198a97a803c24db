#pragma once

// Bitonic networks across the lanes of a warp. Each merge begins by pairing a lane with its mirror image, so every
// comparison sends the first key to the lower lane. Lanes missing from the top of the warp can then be left out.

#include <lanewise/lane/sort_networks.hpp>
#include <lanewise/warp/shuffle.hpp>

namespace lanewise::detail {

/// Each lane meets the one whose rank differs in `bits`, and the lower keeps the first of each two keys.
template <class Compare, bool Mirrored, warp_group Warp, std::integral Key, unsigned Count>
LANEWISE_DEVICE void trade_keys(Warp warp, item_array<Key, Count>& keys, unsigned bits) {
  const unsigned partner = warp.rank() ^ bits;
  const bool paired = std::is_empty_v<Warp> || partner < warp.size();
  const item_array<Key, Count> given = keys;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const Key other = shuffle(warp, given[Mirrored ? Count - 1 - i : i], paired ? partner : warp.rank());
    if (paired) keys[i] = first_or_last<Compare>(warp.rank() < partner, given[i], other);
  }
}

/// Sorts a warp's blocked integers in registers. A shuffle costs less than a merge's search and scattered loads.
template <class Compare, warp_group Warp, std::integral Key, unsigned Count, tile_extent Extent>
LANEWISE_DEVICE void sort_integers(Warp warp, item_array<Key, Count>& keys, Extent held) {
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (!holds(held, i)) keys[i] = last_key<Key, Compare>;
  }
  merge_exchange<Compare, Count>(keys);
  LANEWISE_UNROLL
  for (unsigned span = 2; span <= Warp::max_size; span *= 2) {
    trade_keys<Compare, true>(warp, keys, span - 1);
    LANEWISE_UNROLL
    for (unsigned bit = span / 4; bit > 0; bit /= 2) trade_keys<Compare, false>(warp, keys, bit);
    sort_bitonic<Compare, Count>(keys);
  }
}

template <item Key>
struct ranked_key {
  Key key;
  unsigned origin;  ///< The rank that it came from.
};

/// Sorts one key a lane, among the first `count` lanes. The origins break ties.
template <warp_group Warp, item Key, class Compare>
LANEWISE_DEVICE ranked_key<Key> sort_lanes(Warp warp, const Key& key, Compare& compare, unsigned count) {
  ranked_key<Key> mine{key, warp.rank()};
  LANEWISE_UNROLL
  for (unsigned span = 2; span <= Warp::max_size; span *= 2) {
    LANEWISE_UNROLL
    for (unsigned bit = span / 2; bit > 0; bit /= 2) {
      const unsigned bits = bit == span / 2 ? span - 1 : bit;
      const ranked_key<Key> other{shuffle_xor(warp, mine.key, bits), shuffle_xor(warp, mine.origin, bits)};
      if (warp.rank() < count && (warp.rank() ^ bits) < count) {
        const bool older = mine.origin < other.origin;
        const bool overtaken =
            compare(detail::choose(older, other.key, mine.key), detail::choose(older, mine.key, other.key));
        if ((older != overtaken) != ((warp.rank() & bit) == 0)) mine = other;
      }
    }
  }
  return mine;
}

}  // namespace lanewise::detail
