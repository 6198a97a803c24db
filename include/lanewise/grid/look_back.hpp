#pragma once

// Decoupled look-back: each tile publishes its own total at once, then adds up its predecessors' until it meets one
// that already knows its prefix.

#include <lanewise/grid/predecessors.hpp>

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
  /// Combine tiles in fixed groups of a window. That does not depend on timing either, and costs far less.
  bool grouped = false;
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

/// One lane tells later tiles of a total. Nobody looks back at the last tile.
template <item T, look_back_ordering Ordering>
LANEWISE_DEVICE void publish(const tile_states<T, Ordering>& states, unsigned tile, tile_status status,
                             const T& total) {
  if (tile + 1 >= states.detail_tiles) return;
  backend::note(
      status == tile_status::inclusive ? protocol_step::publishing_prefix : protocol_step::publishing_aggregate, tile);
  states.detail_slots[tile].publish(status, total);
}

/// The total of a tile that `restarts` is inclusive as it stands.
template <look_back_config Config, warp_group Warp, item T, look_back_ordering Ordering, class Op, class Start>
LANEWISE_DEVICE optional_item<T> publish_and_look_back(Warp warp, const tile_states<T, Ordering>& states, unsigned tile,
                                                       const T& total, bool restarts, Op& op, const Start& start) {
  constexpr bool ordered = Ordering == look_back_ordering::release_acquire;
  auto* const slots = states.detail_slots;
  const bool publishes = warp.rank() == 0;
  if constexpr (ordered) warp.sync();  // Lane 0 releases what all members did.
  if (tile == 0) {
    const optional_item<T> prefix = as_prefix<T>(start);
    if (publishes) detail::publish(states, tile, tile_status::inclusive, detail::combine(op, prefix, total));
    return prefix;
  }

  if (publishes) detail::publish(states, tile, restarts ? tile_status::inclusive : tile_status::aggregate, total);
  note_if(publishes, protocol_step::look_back_begun, tile);
  const unsigned width = Config.window < warp.size() ? Config.window : warp.size();
  const tile_prefixes<T> found = [&]() -> tile_prefixes<T> {
    if constexpr (Config.grouped) {
      return combine_in_groups<T>(warp, slots, tile, total, restarts, width, op);
    } else if constexpr (Config.deterministic) {
      return {fold_predecessors<T>(warp, slots, tile, width, op), {total, false}};
    } else {
      return {combine_predecessors<T>(warp, slots, tile, width, op), {total, false}};
    }
  }();
  if constexpr (ordered) warp.sync();  // What each member acquired reaches the others, and lane 0's next release.
  if (publishes && !restarts && (!Config.grouped || found.inclusive.present)) {
    detail::publish(states, tile, tile_status::inclusive,
                    Config.grouped ? found.inclusive.value : detail::combine(op, found.before, total));
  }
  return {found.before, true};
}

}  // namespace detail

/// Publishes a tile's total, and returns the combination of `start` and all earlier tiles' totals. One warp of each
/// tile calls it, once, with all its members; `tile` comes from `claim_tile`. The result is a T if `start` is an
/// initial value, and an optional_item, absent for tile 0, if it is `no_prefix`.
template <look_back_config Config = look_back_config{}, warp_group Warp, item T, look_back_ordering Ordering,
          associative_operator<T> Op, class Start = no_prefix>
  requires(Config.window > 0 && !(Config.deterministic && Config.grouped) &&
           (std::same_as<Start, no_prefix> || detail::converts_to<Start, T>))
LANEWISE_DEVICE auto look_back(Warp warp, const tile_states<T, Ordering>& states, unsigned tile,
                               const std::type_identity_t<T>& total, Op op, const Start& start = {}) {
  const optional_item<T> prefix = detail::publish_and_look_back<Config>(warp, states, tile, total, false, op, start);
  if constexpr (std::same_as<Start, no_prefix>) {
    return prefix;
  } else {
    return prefix.value;
  }
}

/// As `look_back`, for a scan in segments. `total` combines the tile's items from its last head on, or all of them if
/// it has no head. The result combines the items from the last head before the tile, and is absent for tile 0.
template <look_back_config Config = look_back_config{}, warp_group Warp, item T, associative_operator<T> Op>
  requires(Config.window > 0 && !(Config.deterministic && Config.grouped))
LANEWISE_DEVICE optional_item<T> segmented_look_back(Warp warp, const tile_states<T>& states, unsigned tile,
                                                     const std::type_identity_t<T>& total, bool has_head, Op op) {
  return detail::publish_and_look_back<Config>(warp, states, tile, total, has_head, op, no_prefix{});
}

}  // namespace lanewise
