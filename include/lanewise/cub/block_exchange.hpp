#pragma once

#include <lanewise/block/exchange.hpp>
#include <lanewise/cub/collective.hpp>

namespace lanewise::detail {

template <class T, int Count>
struct exchange_needs {
  template <class Block>
  using scratch = exchange_scratch<Block, T, unsigned{Count}>;
};

/// As `exchange`. Between blocked and warp-striped, items stay in their wave, which then waits for no other.
template <arrangement To, block_group Block, class T, unsigned Count, arrangement From, tile_extent Extent = whole_tile>
LANEWISE_DEVICE item_array<T, Count, To> rearranged(Block block, const item_array<T, Count, From>& items,
                                                    exchange_scratch<Block, T, Count>& scratch, Extent extent = {}) {
  if constexpr (std::same_as<From, striped> || std::same_as<To, striped>) {
    return lanewise::exchange<To>(block, items, scratch, extent);
  } else if constexpr (Count == 1) {
    return item_array<T, Count, To>(items[0]);
  } else {
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) scratch.at(position_of(block, items, i)) = items[i];
    block.wave().sync();  // The wave's part is whole before its lanes read it.
    item_array<T, Count, To> moved;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Count; ++i) moved[i] = scratch.at(position_of(block, moved, i));
    return moved;
  }
}

}  // namespace lanewise::detail

namespace lanewise::cub {

/// The storage holds a whole tile, also with time slicing.
template <item T, int X, int Count, bool TimeSlicing = false, int Y = 1, int Z = 1>
class BlockExchange : public detail::block_collective<BlockExchange<T, X, Count, TimeSlicing, Y, Z>,
                                                      detail::exchange_needs<T, Count>, X, Y, Z> {
  using base = typename BlockExchange::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  template <class Out>
  LANEWISE_DEVICE void StripedToBlocked(const T (&input)[Count], Out (&output)[Count]) {
    rearrange<striped, blocked>(input, output);
  }
  template <class Out>
  LANEWISE_DEVICE void BlockedToStriped(const T (&input)[Count], Out (&output)[Count]) {
    rearrange<blocked, striped>(input, output);
  }
  template <class Out>
  LANEWISE_DEVICE void WarpStripedToBlocked(const T (&input)[Count], Out (&output)[Count]) {
    rearrange<warp_striped<>, blocked>(input, output);
  }
  template <class Out>
  LANEWISE_DEVICE void BlockedToWarpStriped(const T (&input)[Count], Out (&output)[Count]) {
    rearrange<blocked, warp_striped<>>(input, output);
  }

  template <class Out, std::integral Rank>
  LANEWISE_DEVICE void ScatterToBlocked(const T (&input)[Count], Out (&output)[Count], const Rank (&ranks)[Count]) {
    scatter_all<blocked>(input, output, ranks);
  }
  template <class Out, std::integral Rank>
  LANEWISE_DEVICE void ScatterToStriped(const T (&input)[Count], Out (&output)[Count], const Rank (&ranks)[Count]) {
    scatter_all<striped>(input, output, ranks);
  }
  /// Leaves out the items whose rank is negative.
  template <class Out, std::integral Rank>
  LANEWISE_DEVICE void ScatterToStripedGuarded(const T (&input)[Count], Out (&output)[Count],
                                               const Rank (&ranks)[Count]) {
    bool valid[Count];
    LANEWISE_UNROLL
    for (int i = 0; i < Count; ++i) valid[i] = static_cast<std::int64_t>(ranks[i]) >= 0;
    ScatterToStripedFlagged(input, output, ranks, valid);
  }
  template <class Out, std::integral Rank, class Flag>
  LANEWISE_DEVICE void ScatterToStripedFlagged(const T (&input)[Count], Out (&output)[Count],
                                               const Rank (&ranks)[Count], const Flag (&valid)[Count]) {
    const block_type block;
    LANEWISE_UNROLL
    for (int i = 0; i < Count; ++i) {
      if (static_cast<bool>(valid[i])) this->scratch().at(static_cast<unsigned>(ranks[i])) = input[i];
    }
    block.sync();  // The tile is written before anyone reads it.
    LANEWISE_UNROLL
    for (unsigned i = 0; i < unsigned{Count}; ++i)
      output[i] = static_cast<Out>(this->scratch().at((i * block_type::threads) + block.rank()));
  }

  LANEWISE_DEVICE void StripedToBlocked(T (&items)[Count]) { StripedToBlocked(items, items); }
  LANEWISE_DEVICE void BlockedToStriped(T (&items)[Count]) { BlockedToStriped(items, items); }
  LANEWISE_DEVICE void WarpStripedToBlocked(T (&items)[Count]) { WarpStripedToBlocked(items, items); }
  LANEWISE_DEVICE void BlockedToWarpStriped(T (&items)[Count]) { BlockedToWarpStriped(items, items); }
  template <std::integral Rank>
  LANEWISE_DEVICE void ScatterToBlocked(T (&items)[Count], const Rank (&ranks)[Count]) {
    ScatterToBlocked(items, items, ranks);
  }
  template <std::integral Rank>
  LANEWISE_DEVICE void ScatterToStriped(T (&items)[Count], const Rank (&ranks)[Count]) {
    ScatterToStriped(items, items, ranks);
  }
  template <std::integral Rank>
  LANEWISE_DEVICE void ScatterToStripedGuarded(T (&items)[Count], const Rank (&ranks)[Count]) {
    ScatterToStripedGuarded(items, items, ranks);
  }
  template <std::integral Rank, class Flag>
  LANEWISE_DEVICE void ScatterToStripedFlagged(T (&items)[Count], const Rank (&ranks)[Count],
                                               const Flag (&valid)[Count]) {
    ScatterToStripedFlagged(items, items, ranks, valid);
  }

 private:
  template <arrangement From, arrangement To, class Out>
  LANEWISE_DEVICE void rearrange(const T (&input)[Count], Out* output) {
    const block_type block;
    detail::to_array(block, detail::rearranged<To>(block, detail::from_array<From>(block, input), this->scratch()),
                     output);
  }

  template <arrangement To, class Out, class Rank>
  LANEWISE_DEVICE void scatter_all(const T (&input)[Count], Out* output, const Rank (&ranks)[Count]) {
    const block_type block;
    const auto moved = lanewise::scatter<To>(block, detail::from_array(block, input), detail::from_array(block, ranks),
                                             this->scratch());
    detail::to_array(block, moved, output);
  }
};

}  // namespace lanewise::cub
