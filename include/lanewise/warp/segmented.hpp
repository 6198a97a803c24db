#pragma once

// Scans and reductions of segments of a warp. Every member must call these, with the same extent and kind of flag. The
// warp's first member begins a segment and the extent's last ends one, whatever their flags say.

#include <lanewise/warp/scan.hpp>
#include <lanewise/warp/vote.hpp>

namespace lanewise {

/// Whether the caller's value is the first of a segment.
struct segment_head {
  bool flagged;
};

/// Whether the caller's value is the last of a segment.
struct segment_tail {
  bool flagged;
};

template <class Flag>
concept segment_flag = std::same_as<Flag, segment_head> || std::same_as<Flag, segment_tail>;

namespace detail {

/// The ranks at the ends of the caller's segment.
struct lane_segment {
  unsigned first;
  unsigned last;
};

template <warp_group Warp, segment_flag Flag, tile_extent Extent>
LANEWISE_DEVICE lane_segment segment_of(Warp warp, Flag flag, Extent extent) {
  using mask = lane_mask<Warp::wave_size>;
  const unsigned count = count_of(extent, warp.size());
  const mask flags = ballot(warp, warp.rank() < count && flag.flagged);
  const mask heads = (std::same_as<Flag, segment_head> ? flags : flags << 1U) | 1U;
  // Each member past the extent is a segment of its own.
  const mask tails = ((heads >> 1U) | ~(lowest_lanes<Warp::wave_size>(count) >> 1U)) >> warp.rank();
  return {highest_lane(heads & lowest_lanes<Warp::wave_size>(warp.rank() + 1)),
          warp.rank() + highest_lane(tails & (~tails + 1))};
}

template <warp_group Warp, item T, class Op, tile_extent Extent>
LANEWISE_DEVICE T scan_from(Warp warp, unsigned first, T value, Op& op, Extent extent) {
  const bool valid = holds(extent, warp.rank());
  detail::widen_scan<1>(warp, value, op, [&](unsigned source) { return valid && source >= first; });
  return value;
}

}  // namespace detail

/// Combines the values of the caller's segment up to and including its own.
template <warp_group Warp, item T, segment_flag Flag, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T segmented_inclusive_scan(Warp warp, const T& value, Flag flag, Op op, Extent extent = {}) {
  return detail::scan_from(warp, detail::segment_of(warp, flag, extent).first, value, op, extent);
}

/// Combines the caller's `initial` with the values of its segment below it.
template <warp_group Warp, item T, segment_flag Flag, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T segmented_exclusive_scan(Warp warp, const T& value, Flag flag, Op op,
                                           const std::type_identity_t<T>& initial, Extent extent = {}) {
  const unsigned first = detail::segment_of(warp, flag, extent).first;
  const T below = shuffle_up(warp, detail::scan_from(warp, first, value, op, extent), 1);
  return warp.rank() > first && detail::holds(extent, warp.rank()) ? detail::combine(op, initial, below) : initial;
}

/// Gives every member the combination of its segment's values, in rank order.
template <warp_group Warp, item T, segment_flag Flag, associative_operator<T> Op, tile_extent Extent = whole_tile>
LANEWISE_DEVICE T segmented_reduce(Warp warp, const T& value, Flag flag, Op op, Extent extent = {}) {
  const detail::lane_segment segment = detail::segment_of(warp, flag, extent);
  return shuffle(warp, detail::scan_from(warp, segment.first, value, op, extent), segment.last);
}

}  // namespace lanewise
