#pragma once

// Every member of the warp must call the votes. In their masks, bit r stands for the member at rank r.

#include <lanewise/warp/group.hpp>

#include <limits>

namespace lanewise {

template <warp_group Warp>
LANEWISE_DEVICE lane_mask<Warp::wave_size> ballot(Warp warp, bool vote) {
  return detail::backend::ballot<Warp::wave_size>(warp.members(), vote) >> warp.first_lane();
}

template <warp_group Warp>
LANEWISE_DEVICE bool any(Warp warp, bool vote) {
  return ballot(warp, vote) != 0;
}

template <warp_group Warp>
LANEWISE_DEVICE bool all(Warp warp, bool vote) {
  return !any(warp, !vote);
}

/// The members whose label equals the caller's in its lowest `bits` bits. It takes one ballot for each bit.
template <warp_group Warp, std::unsigned_integral Label>
LANEWISE_DEVICE lane_mask<Warp::wave_size> match(Warp warp, Label label,
                                                 unsigned bits = std::numeric_limits<Label>::digits) {
  auto peers = detail::lowest_lanes<Warp::wave_size>(warp.size());
  for (unsigned bit = 0; bit < bits && bit < std::numeric_limits<Label>::digits; ++bit) {
    const bool set = ((label >> bit) & 1) != 0;
    const auto voters = ballot(warp, set);
    peers &= set ? voters : ~voters;
  }
  return peers;
}

/// How many lanes a mask names.
template <std::unsigned_integral Mask>
LANEWISE_DEVICE unsigned count_lanes(Mask mask) {
  return static_cast<unsigned>(sizeof(Mask) > sizeof(unsigned) ? __builtin_popcountll(mask)
                                                               : __builtin_popcount(static_cast<unsigned>(mask)));
}

/// The highest lane that a mask names. It must name one.
template <std::unsigned_integral Mask>
LANEWISE_DEVICE unsigned highest_lane(Mask mask) {
  return static_cast<unsigned>(sizeof(Mask) > sizeof(unsigned) ? 63 - __builtin_clzll(mask)
                                                               : 31 - __builtin_clz(static_cast<unsigned>(mask)));
}

/// How many of the members that a mask names rank below the caller. It is no collective.
template <warp_group Warp>
LANEWISE_DEVICE unsigned count_lanes_below(Warp warp, lane_mask<Warp::wave_size> mask) {
  return count_lanes(mask & detail::lowest_lanes<Warp::wave_size>(warp.rank()));
}

}  // namespace lanewise
