#pragma once

// Counts a tile's items, each of which is the number of a bin. The counts may lie in shared or global memory.

#include <lanewise/block/layout.hpp>
#include <lanewise/lane/atomic.hpp>

#include <cstdint>

namespace lanewise {

/// An integer of 32 or 64 bits.
template <class T>
concept bin_counter = std::integral<T> && (sizeof(T) == sizeof(std::uint32_t) || sizeof(T) == sizeof(std::uint64_t));

/// Every thread must call it. A barrier must follow before anything is added.
template <block_group Block, bin_counter Counter>
LANEWISE_DEVICE void clear_histogram(Block block, Counter* counts, unsigned bins) {
  for (unsigned bin = block.rank(); bin < bins; bin += Block::threads) counts[bin] = 0;
}

/// Adds the caller's items, leaving out those that name no bin. It is no collective. Counts that other blocks add to
/// as well need a wider Scope.
template <memory_scope Scope = memory_scope::block, block_group Block, std::integral Bin, unsigned Count,
          arrangement Arrangement, bin_counter Counter, tile_extent Extent = whole_tile>
LANEWISE_DEVICE void add_to_histogram(Block block, const item_array<Bin, Count, Arrangement>& items, Counter* counts,
                                      unsigned bins, Extent extent = {}) {
  using word = std::conditional_t<sizeof(Counter) == sizeof(std::uint32_t), std::uint32_t, std::uint64_t>;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    if (!detail::layout<Block, Count, Arrangement>::holds_item(block, extent, i)) continue;
    const auto bin = static_cast<std::uint64_t>(+items[i]);
    if (bin < bins) atomic_add<memory_order::relaxed, Scope>(reinterpret_cast<word*>(counts + bin), 1);
  }
}

/// Replaces the counts by those of one tile. Every thread must call it, and may then read any of them. They may be
/// used again after a barrier.
template <block_group Block, std::integral Bin, unsigned Count, arrangement Arrangement, bin_counter Counter,
          tile_extent Extent = whole_tile>
LANEWISE_DEVICE void histogram(Block block, const item_array<Bin, Count, Arrangement>& items, Counter* counts,
                               unsigned bins, Extent extent = {}) {
  lanewise::clear_histogram(block, counts, bins);
  block.sync();  // Every count is cleared before any is raised.
  lanewise::add_to_histogram(block, items, counts, bins, extent);
  block.sync();  // Every item is counted before any count is read.
}

}  // namespace lanewise
