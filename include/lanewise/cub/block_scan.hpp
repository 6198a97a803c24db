#pragma once

#include <lanewise/block/scan.hpp>
#include <lanewise/core/operators.hpp>
#include <lanewise/cub/collective.hpp>

namespace lanewise::detail {

template <class T, bool Rakes>
struct scan_needs {
  template <class Block>
  struct scratch {
    scan_scratch<Block, T,
                 Rakes && (Block::waves > 1) ? block_scan_algorithm::reduce_then_scan
                                             : block_scan_algorithm::using_warp_scan>
        scan;
    discontinuity_scratch<Block, T> edges;
  };
};

template <class Callback, class T>
concept prefix_callback =
    requires(Callback& callback, T& total) { static_cast<T>(callback(total)); } || call_converts_to<T, Callback, T>;

template <class T, class Callback>
struct prefix_from {
  Callback& callback;

  LANEWISE_DEVICE T operator()(T total) const { return static_cast<T>(callback(total)); }
};

}  // namespace lanewise::detail

namespace lanewise::cub {

/// The two raking methods are one here.
enum BlockScanAlgorithm : std::uint8_t { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

/// Every thread gets the aggregate, which leaves out the initial value. The first warp calls `prefix` with the
/// aggregate, and lane 0's answer counts. An exclusive scan with neither has no first output.
template <item T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan : public detail::block_collective<BlockScan<T, X, Algorithm, Y, Z>,
                                                  detail::scan_needs<T, Algorithm != BLOCK_SCAN_WARP_SCANS>, X, Y, Z> {
  using base = typename BlockScan::block_collective;
  using block_type = typename base::block_type;

 public:
  using base::base;

  LANEWISE_DEVICE void ExclusiveSum(T input, T& output) { exclusive(input, output, plus<T>{}, T{}); }
  LANEWISE_DEVICE void ExclusiveSum(T input, T& output, T& aggregate) {
    aggregate = exclusive(input, output, plus<T>{}, T{});
  }
  template <detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void ExclusiveSum(T input, T& output, Callback& prefix) {
    exclusive(input, output, plus<T>{}, detail::prefix_from<T, Callback>{prefix});
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, Op op) {
    exclusive(input, output, op, no_prefix{});
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, Op op, T& aggregate) {
    aggregate = exclusive(input, output, op, no_prefix{});
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, T initial, Op op) {
    exclusive(input, output, op, initial);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, T initial, Op op, T& aggregate) {
    aggregate = exclusive(input, output, op, initial);
  }
  template <associative_operator<T> Op, detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, Op op, Callback& prefix) {
    exclusive(input, output, op, detail::prefix_from<T, Callback>{prefix});
  }

  template <int Count>
  LANEWISE_DEVICE void ExclusiveSum(T (&input)[Count], T (&output)[Count]) {
    exclusive(input, output, plus<T>{}, T{});
  }
  template <int Count>
  LANEWISE_DEVICE void ExclusiveSum(T (&input)[Count], T (&output)[Count], T& aggregate) {
    aggregate = exclusive(input, output, plus<T>{}, T{});
  }
  template <int Count, detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void ExclusiveSum(T (&input)[Count], T (&output)[Count], Callback& prefix) {
    exclusive(input, output, plus<T>{}, detail::prefix_from<T, Callback>{prefix});
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T (&input)[Count], T (&output)[Count], Op op) {
    exclusive(input, output, op, no_prefix{});
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T (&input)[Count], T (&output)[Count], Op op, T& aggregate) {
    aggregate = exclusive(input, output, op, no_prefix{});
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T (&input)[Count], T (&output)[Count], T initial, Op op) {
    exclusive(input, output, op, initial);
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T (&input)[Count], T (&output)[Count], T initial, Op op, T& aggregate) {
    aggregate = exclusive(input, output, op, initial);
  }
  template <int Count, associative_operator<T> Op, detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void ExclusiveScan(T (&input)[Count], T (&output)[Count], Op op, Callback& prefix) {
    exclusive(input, output, op, detail::prefix_from<T, Callback>{prefix});
  }

  LANEWISE_DEVICE void InclusiveSum(T input, T& output) { inclusive(input, output, plus<T>{}, no_prefix{}); }
  LANEWISE_DEVICE void InclusiveSum(T input, T& output, T& aggregate) {
    aggregate = inclusive(input, output, plus<T>{}, no_prefix{});
  }
  template <detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void InclusiveSum(T input, T& output, Callback& prefix) {
    inclusive(input, output, plus<T>{}, detail::prefix_from<T, Callback>{prefix});
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, Op op) {
    inclusive(input, output, op, no_prefix{});
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, Op op, T& aggregate) {
    aggregate = inclusive(input, output, op, no_prefix{});
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, T initial, Op op) {
    inclusive(input, output, op, initial);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, T initial, Op op, T& aggregate) {
    aggregate = inclusive(input, output, op, initial);
  }
  template <associative_operator<T> Op, detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, Op op, Callback& prefix) {
    inclusive(input, output, op, detail::prefix_from<T, Callback>{prefix});
  }

  template <int Count>
  LANEWISE_DEVICE void InclusiveSum(T (&input)[Count], T (&output)[Count]) {
    inclusive(input, output, plus<T>{}, no_prefix{});
  }
  template <int Count>
  LANEWISE_DEVICE void InclusiveSum(T (&input)[Count], T (&output)[Count], T& aggregate) {
    aggregate = inclusive(input, output, plus<T>{}, no_prefix{});
  }
  template <int Count, detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void InclusiveSum(T (&input)[Count], T (&output)[Count], Callback& prefix) {
    inclusive(input, output, plus<T>{}, detail::prefix_from<T, Callback>{prefix});
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T (&input)[Count], T (&output)[Count], Op op) {
    inclusive(input, output, op, no_prefix{});
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T (&input)[Count], T (&output)[Count], Op op, T& aggregate) {
    aggregate = inclusive(input, output, op, no_prefix{});
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T (&input)[Count], T (&output)[Count], T initial, Op op) {
    inclusive(input, output, op, initial);
  }
  template <int Count, associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T (&input)[Count], T (&output)[Count], T initial, Op op, T& aggregate) {
    aggregate = inclusive(input, output, op, initial);
  }
  template <int Count, associative_operator<T> Op, detail::prefix_callback<T> Callback>
  LANEWISE_DEVICE void InclusiveScan(T (&input)[Count], T (&output)[Count], Op op, Callback& prefix) {
    inclusive(input, output, op, detail::prefix_from<T, Callback>{prefix});
  }

 private:
  LANEWISE_DEVICE static item_array<T, 1> items_of(const T& input) { return item_array<T, 1>(input); }
  template <int Count>
  LANEWISE_DEVICE static auto items_of(const T (&input)[Count]) {
    return detail::from_array(block_type{}, input);
  }
  LANEWISE_DEVICE static T* places_of(T& output) { return &output; }
  template <int Count>
  LANEWISE_DEVICE static T* places_of(T (&output)[Count]) {
    return output;
  }

  template <class Items, class Op, class Start>
  LANEWISE_DEVICE T inclusive(const Items& input, Items& output, Op op, Start start) {
    const auto scanned = lanewise::inclusive_scan(block_type{}, items_of(input), op, this->scratch().scan, start);
    detail::to_array(block_type{}, scanned.items, places_of(output));
    return scanned.total;
  }

  template <class Items, class Op, class Start>
  LANEWISE_DEVICE T exclusive(const Items& input, Items& output, Op op, Start start) {
    const block_type block;
    if constexpr (std::same_as<Start, no_prefix>) {
      const auto scanned = lanewise::inclusive_scan(block, items_of(input), op, this->scratch().scan);
      T* const places = places_of(output);
      places[0] = detail::thread_neighbour<detail::side::before>(block, scanned.items, this->scratch().edges);
      LANEWISE_UNROLL
      for (unsigned i = 1; i < decltype(scanned.items)::count; ++i) places[i] = scanned.items[i - 1];
      return scanned.total;
    } else {
      const auto scanned = lanewise::exclusive_scan(block, items_of(input), op, this->scratch().scan, start);
      detail::to_array(block, scanned.items, places_of(output));
      return scanned.total;
    }
  }
};

}  // namespace lanewise::cub
