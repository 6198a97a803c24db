#pragma once

#include <lanewise/block/reduce.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/cub/collective.hpp>

namespace lanewise::detail {

template <class T>
struct reduce_needs {
  template <class Block>
  using scratch = reduce_scratch<Block, T>;
};

}  // namespace lanewise::detail

namespace lanewise::cub {

/// All give the same results, by one method.
enum BlockReduceAlgorithm : std::uint8_t {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};

/// Only thread 0 gets the result. Given `num_valid`, the block may be launched with as few threads as that.
template <item T, int X, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
class BlockReduce
    : public detail::block_collective<BlockReduce<T, X, Algorithm, Y, Z>, detail::reduce_needs<T>, X, Y, Z> {
  using base = typename BlockReduce::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  template <associative_operator<T> Op>
  LANEWISE_DEVICE T Reduce(T input, Op op) {
    return lanewise::reduce_to_first(block_type{}, input, op, this->scratch());
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE T Reduce(T input, Op op, int num_valid) {
    return lanewise::reduce_to_first(block_type{}, input, op, this->scratch(), detail::first_items(num_valid));
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE T Reduce(T (&inputs)[Count], Op op) {
    return Reduce(detail::run_totals(block_type{}, detail::from_array(block_type{}, inputs), op, whole_tile{}).at[0],
                  op);
  }

  LANEWISE_DEVICE T Sum(T input) { return Reduce(input, plus<T>{}); }
  LANEWISE_DEVICE T Sum(T input, int num_valid) { return Reduce(input, plus<T>{}, num_valid); }
  template <int Count>
  LANEWISE_DEVICE T Sum(T (&inputs)[Count]) {
    return Reduce(inputs, plus<T>{});
  }
};

}  // namespace lanewise::cub
