#pragma once

#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>

namespace lanewise::detail {

/// The scratch of a single-pass call, which a lone tile does without. Launches that share tickets and states continue
/// one another, so a call of several launches carries nothing else between them.
template <item T, look_back_ordering Ordering = look_back_ordering::relaxed>
struct look_back_scratch {
  using states_type = tile_states<T, Ordering>;

  look_back_scratch(scratch_layout& scratch, std::size_t tiles)
      : tickets{scratch.take_zeroed<unsigned>(tiles > 1 ? 1 : 0), static_cast<unsigned>(tiles)},
        states(scratch.take_zeroed<std::byte>(states_type::bytes(tiles), states_type::alignment), tickets.tiles) {}

  tile_tickets tickets;
  states_type states;
};

}  // namespace lanewise::detail
