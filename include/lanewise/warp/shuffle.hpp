#pragma once

// Every member of the warp must call these. Ranks count from the warp's first lane.

#include <lanewise/lane/bits.hpp>
#include <lanewise/warp/group.hpp>

namespace lanewise {

/// The value of the member at `source_rank`, which is less than the warp's size.
template <warp_group Warp, item T>
LANEWISE_DEVICE T shuffle(Warp warp, const T& value, unsigned source_rank) {
  return detail::from_words<T>(detail::backend::shuffle<Warp::wave_size>(warp.members(), detail::to_words(value),
                                                                         warp.first_lane() + source_rank));
}

/// The value of the member `distance` ranks below, or the caller's own if there is none.
template <warp_group Warp, item T>
LANEWISE_DEVICE T shuffle_up(Warp warp, const T& value, unsigned distance) {
  const unsigned rank = warp.rank();
  return shuffle(warp, value, distance <= rank ? rank - distance : rank);
}

/// The value of the member `distance` ranks above, or the caller's own if there is none.
template <warp_group Warp, item T>
LANEWISE_DEVICE T shuffle_down(Warp warp, const T& value, unsigned distance) {
  const unsigned rank = warp.rank();
  return shuffle(warp, value, distance < warp.size() - rank ? rank + distance : rank);
}

/// The value of the member whose rank differs in the given bits, or the caller's own if there is none.
template <warp_group Warp, item T>
LANEWISE_DEVICE T shuffle_xor(Warp warp, const T& value, unsigned bits) {
  const unsigned partner = warp.rank() ^ bits;
  return shuffle(warp, value, partner < warp.size() ? partner : warp.rank());
}

}  // namespace lanewise
