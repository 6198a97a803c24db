#pragma once

#include <lanewise/block/group.hpp>
#include <lanewise/lane/atomic.hpp>

namespace lanewise {

/// Hands out tile indices in the order in which blocks ask, so that a tile only ever waits for tiles that are
/// running or done. Each of `tiles` blocks claims one, over one launch or several.
struct tile_tickets {
  unsigned* counter;  ///< Zero before the first launch. A lone tile does not touch it.
  unsigned tiles;
};

struct ticket_scratch {
  unsigned detail_ticket;
};

/// The index of the caller's tile. Every thread must call it. The scratch may be used again after a barrier.
template <block_group Block>
LANEWISE_DEVICE unsigned claim_tile(Block block, const tile_tickets& tickets, ticket_scratch& scratch) {
  if (tickets.tiles == 1) return 0;
  if (block.rank() == 0) {
    scratch.detail_ticket = atomic_add<memory_order::relaxed, memory_scope::device>(tickets.counter, 1);
    detail::backend::note(detail::protocol_step::tile_claimed, scratch.detail_ticket);
  }
  block.sync();  // The ticket is written before the other threads read it.
  return scratch.detail_ticket;
}

}  // namespace lanewise
