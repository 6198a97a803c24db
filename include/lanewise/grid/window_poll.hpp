#pragma once

// A window is the stretch of earlier tiles that a warp polls at once, one tile a lane.

#include <lanewise/grid/tile_slots.hpp>
#include <lanewise/warp/vote.hpp>

namespace lanewise::detail {

template <class... Arguments>
LANEWISE_DEVICE void note_if(bool happened, Arguments... arguments) {
  if constexpr (backend::takes_notes) {
    if (happened) backend::note(arguments...);
  }
}

/// Predecessors, the nearest in lane 0. The first `count` lanes hold values.
template <item T>
struct window {
  T value;
  unsigned count;
  bool ends_inclusive;
};

/// Polls up to `width` tiles before `end`. The first poll starts at once, so that other work can hide its latency.
template <item T, warp_group Warp, class Slot>
class window_poll {
 public:
  LANEWISE_DEVICE window_poll(Warp warp, const Slot* slots, unsigned end, unsigned width)
      : warp_(warp),
        end_(end),
        lanes_(end < width ? end : width),
        mine_(slots + (polls() ? end - 1 - warp.rank() : 0)) {
    again();
  }

  LANEWISE_DEVICE void again() { seen_ = polls() ? mine_->observe() : typename Slot::observation{}; }

  /// Waits until all the tiles have published, or all back to an inclusive one. `meanwhile()` follows each new poll.
  template <class Meanwhile>
  LANEWISE_DEVICE window<T> await(Meanwhile meanwhile) {
    for (;;) {
      const auto inclusive = ballot(warp_, seen_.status == tile_status::inclusive);
      const unsigned count = inclusive != 0 ? count_lanes(inclusive ^ (inclusive - 1)) : lanes_;
      const bool needed = warp_.rank() < count;
      if (!any(warp_, needed && seen_.status == tile_status::empty)) {
        return {needed ? mine_->value(seen_) : blank<T>(), count, inclusive != 0};
      }
      note_if(needed && seen_.status == tile_status::empty, protocol_step::tile_found_empty, end_ - 1 - warp_.rank());
      backend::sleep();
      again();
      meanwhile();
    }
  }

  LANEWISE_DEVICE window<T> await() {
    return await([] {});
  }

 private:
  LANEWISE_DEVICE bool polls() const { return warp_.rank() < lanes_; }

  Warp warp_;
  unsigned end_;
  unsigned lanes_;
  const Slot* mine_;
  typename Slot::observation seen_;
};

}  // namespace lanewise::detail
