#pragma once

// Decoupled look-back: each tile publishes its own total at once, then adds up its predecessors' until it meets one
// that already knows its prefix.

#include <lanewise/grid/tile_slots.hpp>
#include <lanewise/warp/reduce.hpp>
#include <lanewise/warp/vote.hpp>

#include <cstdint>

namespace lanewise {

enum class look_back_ordering : std::uint8_t {
  relaxed,          ///< Only the values travel.
  release_acquire,  ///< What an earlier tile's wave did before its look-back is done when a later tile's returns.
};

struct look_back_config {
  /// How many predecessors are polled at once, up to one for each lane.
  unsigned window = 64;
  /// Combine tiles strictly from left to right, so that rounding does not depend on timing.
  bool deterministic = false;
};

/// The states of `tiles` tiles, over `bytes(tiles)` of device memory that is aligned to `alignment` and zero before
/// the first launch. A lone tile does not touch it.
template <item T, look_back_ordering Ordering = look_back_ordering::relaxed>
class tile_states {
  static constexpr bool ordered = Ordering == look_back_ordering::release_acquire;
  using slot = detail::tile_slot<T, ordered ? memory_order::release : memory_order::relaxed,
                                 ordered ? memory_order::acquire : memory_order::relaxed>;

 public:
  static constexpr std::size_t alignment = alignof(slot);
  /// Nobody looks back at the last tile, so it has no slot.
  static constexpr std::size_t bytes(std::size_t tiles) { return tiles > 0 ? (tiles - 1) * sizeof(slot) : 0; }

  LANEWISE_HOST_DEVICE tile_states(void* memory, unsigned tiles)
      : detail_slots(static_cast<slot*>(memory)), detail_tiles(tiles) {}

  slot* detail_slots;
  unsigned detail_tiles;
};

namespace detail {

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

/// Waits until the tiles before `end` have published, for `width` tiles or back to an inclusive one.
template <item T, warp_group Warp, class Slot>
LANEWISE_DEVICE window<T> await_window(Warp warp, const Slot* slots, unsigned end, unsigned width) {
  const unsigned lanes = end < width ? end : width;
  const bool polls = warp.rank() < lanes;
  const Slot* const mine = slots + (polls ? end - 1 - warp.rank() : 0);
  for (;;) {
    const auto seen = polls ? mine->observe() : typename Slot::observation{};
    const auto inclusive = ballot(warp, seen.status == tile_status::inclusive);
    const unsigned count = inclusive != 0 ? count_lanes(inclusive ^ (inclusive - 1)) : lanes;
    const bool needed = warp.rank() < count;
    if (!any(warp, needed && seen.status == tile_status::empty)) {
      return {needed ? mine->value(seen) : blank<T>(), count, inclusive != 0};
    }
    note_if(needed && seen.status == tile_status::empty, protocol_step::tile_found_empty, end - 1 - warp.rank());
    backend::sleep();
  }
}

/// Combines each window as a tree, on the way back.
template <item T, warp_group Warp, class Slot, class Op>
LANEWISE_DEVICE T combine_predecessors(Warp warp, const Slot* slots, unsigned tile, unsigned width, Op& op) {
  const auto backwards = [&](const T& later, const T& earlier) { return detail::combine(op, earlier, later); };
  optional_item<T> nearer = as_prefix<T>(no_prefix{});
  for (unsigned end = tile;; end -= width) {
    const window<T> seen = await_window<T>(warp, slots, end, width);
    nearer = {
        detail::combine(backwards, nearer, lanewise::reduce(warp, seen.value, backwards, valid_items{seen.count})),
        true};
    if (seen.ends_inclusive) {
      note_if(warp.rank() == 0, protocol_step::look_back_done, tile, tile - end + seen.count, width);
      return nearer.value;
    }
  }
}

/// Combines `folded` with the values of the first `lanes` lanes, one at a time from the highest.
template <warp_group Warp, item T, class Op>
LANEWISE_DEVICE T fold_lanes(Warp warp, T folded, const T& value, unsigned lanes, Op& op) {
  constexpr unsigned batch = word_count<T> <= 2 ? 16 : 1;  // Shuffles in flight at once.
  for (; lanes > 0; lanes -= lanes < batch ? lanes : batch) {
    LANEWISE_UNROLL
    for (unsigned step = 1; step <= batch; ++step) {
      const T next = shuffle(warp, value, step <= lanes ? lanes - step : 0);
      if (step <= lanes) folded = detail::combine(op, folded, next);
    }
  }
  return folded;
}

/// Goes back to an inclusive tile, then forward one tile at a time. Every inclusive value was made the same way, so
/// the bits do not depend on which is found.
template <item T, warp_group Warp, class Slot, class Op>
LANEWISE_DEVICE T fold_predecessors(Warp warp, const Slot* slots, unsigned tile, unsigned width, Op& op) {
  optional_item<T> folded = as_prefix<T>(no_prefix{});
  unsigned depth = 0;
  for (unsigned end = tile;; end = folded.present ? end + width : end - width) {
    const window<T> seen = await_window<T>(warp, slots, end, width);
    if (!seen.ends_inclusive && !folded.present) continue;
    if (!folded.present) depth = tile - end + seen.count;
    unsigned lane = seen.count;
    if (seen.ends_inclusive) folded = {shuffle(warp, seen.value, --lane), true};
    folded.value = fold_lanes(warp, folded.value, seen.value, lane, op);
    if (end == tile) {
      note_if(warp.rank() == 0, protocol_step::look_back_done, tile, depth, width);
      return folded.value;
    }
  }
}

}  // namespace detail

/// Publishes a tile's total, and returns the combination of `start` and all earlier tiles' totals. One warp of each
/// tile calls it, once, with all its members; `tile` comes from `claim_tile`. The result is a T if `start` is an
/// initial value, and an optional_item, absent for tile 0, if it is `no_prefix`.
template <look_back_config Config = look_back_config{}, warp_group Warp, item T, look_back_ordering Ordering,
          associative_operator<T> Op, class Start = no_prefix>
  requires(Config.window > 0 && (std::same_as<Start, no_prefix> || detail::converts_to<Start, T>))
LANEWISE_DEVICE auto look_back(Warp warp, const tile_states<T, Ordering>& states, unsigned tile,
                               const std::type_identity_t<T>& total, Op op, const Start& start = {}) {
  constexpr bool ordered = Ordering == look_back_ordering::release_acquire;
  auto* const slots = states.detail_slots;
  const bool publishes = warp.rank() == 0 && tile + 1 < states.detail_tiles;
  if constexpr (ordered) warp.sync();  // Lane 0 releases what all members did.

  optional_item<T> prefix = detail::as_prefix<T>(no_prefix{});
  if (tile == 0) {
    prefix = detail::as_prefix<T>(start);
  } else {
    if (publishes) {
      detail::backend::note(detail::protocol_step::publishing_aggregate, tile);
      slots[tile].publish(detail::tile_status::aggregate, total);
    }
    detail::note_if(warp.rank() == 0, detail::protocol_step::look_back_begun, tile);
    const unsigned width = Config.window < warp.size() ? Config.window : warp.size();
    if constexpr (Config.deterministic) {
      prefix = {detail::fold_predecessors<T>(warp, slots, tile, width, op), true};
    } else {
      prefix = {detail::combine_predecessors<T>(warp, slots, tile, width, op), true};
    }
    if constexpr (ordered) warp.sync();  // What each member acquired reaches the others, and lane 0's next release.
  }
  if (publishes) {
    detail::backend::note(detail::protocol_step::publishing_prefix, tile);
    slots[tile].publish(detail::tile_status::inclusive, detail::combine(op, prefix, total));
  }

  if constexpr (std::same_as<Start, no_prefix>) {
    return prefix;
  } else {
    return prefix.value;
  }
}

}  // namespace lanewise
