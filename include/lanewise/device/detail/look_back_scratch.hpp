#pragma once

#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>

namespace lanewise::detail {

template <item T, look_back_ordering Ordering = look_back_ordering::relaxed>
tile_states<T, Ordering> take_states(scratch_layout& scratch, std::size_t tiles) {
  using states = tile_states<T, Ordering>;
  return {scratch.take_zeroed<std::byte>(states::bytes(tiles), states::alignment), static_cast<unsigned>(tiles)};
}

/// The scratch of a single-pass call, which a lone tile does without. Launches that share tickets and states continue
/// one another, so a call of several launches carries nothing else between them.
template <item T, look_back_ordering Ordering = look_back_ordering::relaxed>
struct look_back_scratch {
  look_back_scratch(scratch_layout& scratch, std::size_t tiles)
      : tickets{scratch.take_zeroed<unsigned>(tiles > 1 ? 1 : 0), static_cast<unsigned>(tiles)},
        states(take_states<T, Ordering>(scratch, tiles)) {}

  tile_tickets tickets;
  tile_states<T, Ordering> states;
};

}  // namespace lanewise::detail
