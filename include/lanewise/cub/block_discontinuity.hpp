#pragma once

#include <lanewise/cub/collective.hpp>

namespace lanewise::detail {

template <class T>
struct discontinuity_needs {
  template <class Block>
  struct scratch {
    discontinuity_scratch<Block, T> before;
    discontinuity_scratch<Block, T> after;
  };
};

template <class Op, class T>
concept flag_operator = call_converts_to<bool, Op, T, T> || call_converts_to<bool, Op, T, T, int>;

}  // namespace lanewise::detail

namespace lanewise::cub {

/// The operator is `op(a, b)` or `op(a, b, position_of_b)`. With no item beside the tile, the one at its edge is
/// flagged.
template <item T, int X, int Y = 1, int Z = 1>
class BlockDiscontinuity
    : public detail::block_collective<BlockDiscontinuity<T, X, Y, Z>, detail::discontinuity_needs<T>, X, Y, Z> {
  using base = typename BlockDiscontinuity::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagHeads(Flag (&heads)[Count], T (&input)[Count], Op op) {
    flag_heads(heads, input, op, nullptr);
  }
  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagHeads(Flag (&heads)[Count], T (&input)[Count], Op op, T predecessor) {
    flag_heads(heads, input, op, &predecessor);
  }

  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagTails(Flag (&tails)[Count], T (&input)[Count], Op op) {
    flag_tails(tails, input, op, nullptr);
  }
  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagTails(Flag (&tails)[Count], T (&input)[Count], Op op, T successor) {
    flag_tails(tails, input, op, &successor);
  }

  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], T (&input)[Count], Op op) {
    FlagHeads(heads, input, op);
    FlagTails(tails, input, op);
  }
  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], T successor, T (&input)[Count],
                                         Op op) {
    FlagHeads(heads, input, op);
    FlagTails(tails, input, op, successor);
  }
  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagHeadsAndTails(Flag (&heads)[Count], T predecessor, Flag (&tails)[Count], T (&input)[Count],
                                         Op op) {
    FlagHeads(heads, input, op, predecessor);
    FlagTails(tails, input, op);
  }
  template <int Count, class Flag, detail::flag_operator<T> Op>
  LANEWISE_DEVICE void FlagHeadsAndTails(Flag (&heads)[Count], T predecessor, Flag (&tails)[Count], T successor,
                                         T (&input)[Count], Op op) {
    FlagHeads(heads, input, op, predecessor);
    FlagTails(tails, input, op, successor);
  }

 private:
  template <class Flag, class Op>
  LANEWISE_DEVICE static Flag flag(Op& op, const T& a, const T& b, [[maybe_unused]] int position) {
    if constexpr (detail::call_converts_to<bool, Op, T, T, int>) {
      return static_cast<Flag>(static_cast<bool>(op(a, b, position)));
    } else {
      return static_cast<Flag>(static_cast<bool>(op(a, b)));
    }
  }

  template <int Count, class Flag, class Op>
  LANEWISE_DEVICE void flag_heads(Flag (&heads)[Count], T (&input)[Count], Op& op, const T* predecessor) {
    const block_type block;
    const int first = static_cast<int>(block.rank()) * Count;
    T before =
        detail::thread_neighbour<detail::side::before>(block, detail::from_array(block, input), this->scratch().before);
    if (first == 0 && predecessor) before = *predecessor;
    LANEWISE_UNROLL
    for (int i = Count - 1; i > 0; --i) heads[i] = flag<Flag>(op, input[i - 1], input[i], first + i);
    heads[0] = first > 0 || predecessor ? flag<Flag>(op, before, input[0], first) : static_cast<Flag>(1);
  }

  template <int Count, class Flag, class Op>
  LANEWISE_DEVICE void flag_tails(Flag (&tails)[Count], T (&input)[Count], Op& op, const T* successor) {
    const block_type block;
    const int first = static_cast<int>(block.rank()) * Count;
    const bool last = block.rank() + 1 == block_type::threads;
    T after =
        detail::thread_neighbour<detail::side::after>(block, detail::from_array(block, input), this->scratch().after);
    if (last && successor) after = *successor;
    LANEWISE_UNROLL
    for (int i = 1; i < Count; ++i) tails[i - 1] = flag<Flag>(op, input[i - 1], input[i], first + i);
    tails[Count - 1] =
        !last || successor ? flag<Flag>(op, input[Count - 1], after, first + Count) : static_cast<Flag>(1);
  }
};

}  // namespace lanewise::cub
