#pragma once

#include <lanewise/core/operators.hpp>
#include <lanewise/cub/collective.hpp>
#include <lanewise/warp/reduce.hpp>
#include <lanewise/warp/segmented.hpp>

namespace lanewise::detail {

/// A size that is no power of two means the first lanes of each wave.
template <int Size>
LANEWISE_DEVICE auto logical_warp() {
  constexpr unsigned size = Size;
  static_assert(size <= backend::compiled_wave_size, "this logical warp is wider than the GPU's wave");
  if constexpr (std::has_single_bit(size)) {
    return this_warp<size>();
  } else {
    return ragged_wave<backend::compiled_wave_size>{size};
  }
}

}  // namespace lanewise::detail

namespace lanewise::cub {

/// The first lane of the warp, or of each segment, gets the result.
template <item T, int Size = detail::backend::compiled_wave_size>
class WarpReduce {
 public:
  struct TempStorage {};

  // NOLINTNEXTLINE(google-explicit-constructor): CUB's is not explicit.
  LANEWISE_DEVICE WarpReduce(TempStorage& /*storage*/) {}

  template <associative_operator<T> Op>
  LANEWISE_DEVICE T Reduce(T input, Op op) {
    return lanewise::reduce(detail::logical_warp<Size>(), input, op);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE T Reduce(T input, Op op, int valid_items) {
    return lanewise::reduce(detail::logical_warp<Size>(), input, op, detail::first_items(valid_items));
  }
  template <associative_operator<T> Op, detail::converts_to<bool> Flag>
  LANEWISE_DEVICE T HeadSegmentedReduce(T input, Flag head, Op op) {
    return lanewise::segmented_reduce(detail::logical_warp<Size>(), input, segment_head{static_cast<bool>(head)}, op);
  }
  template <associative_operator<T> Op, detail::converts_to<bool> Flag>
  LANEWISE_DEVICE T TailSegmentedReduce(T input, Flag tail, Op op) {
    return lanewise::segmented_reduce(detail::logical_warp<Size>(), input, segment_tail{static_cast<bool>(tail)}, op);
  }

  LANEWISE_DEVICE T Sum(T input) { return Reduce(input, plus<T>{}); }
  LANEWISE_DEVICE T Sum(T input, int valid_items) { return Reduce(input, plus<T>{}, valid_items); }
  template <detail::converts_to<bool> Flag>
  LANEWISE_DEVICE T HeadSegmentedSum(T input, Flag head) {
    return HeadSegmentedReduce(input, head, plus<T>{});
  }
  template <detail::converts_to<bool> Flag>
  LANEWISE_DEVICE T TailSegmentedSum(T input, Flag tail) {
    return TailSegmentedReduce(input, tail, plus<T>{});
  }
};

/// Every lane gets the aggregate, which leaves out the initial value. Without one, lane 0 has no exclusive output.
template <item T, int Size = detail::backend::compiled_wave_size>
class WarpScan {
 public:
  struct TempStorage {};

  // NOLINTNEXTLINE(google-explicit-constructor): CUB's is not explicit.
  LANEWISE_DEVICE WarpScan(TempStorage& /*storage*/) {}

  LANEWISE_DEVICE T Broadcast(T input, unsigned source_lane) {
    return lanewise::shuffle(detail::logical_warp<Size>(), input, source_lane);
  }

  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, Op op) {
    output = lanewise::inclusive_scan(detail::logical_warp<Size>(), input, op);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, Op op, T& aggregate) {
    InclusiveScan(input, output, op);
    aggregate = Broadcast(output, Size - 1);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, T initial, Op op) {
    InclusiveScan(input, output, op);
    output = detail::combine(op, initial, output);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void InclusiveScan(T input, T& output, T initial, Op op, T& aggregate) {
    InclusiveScan(input, output, op, aggregate);
    output = detail::combine(op, initial, output);
  }

  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, Op op) {
    Scan(input, input, output, op);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, Op op, T& aggregate) {
    InclusiveScan(input, input, op, aggregate);
    output = from_below(input, input);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, T initial, Op op) {
    Scan(input, input, output, initial, op);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void ExclusiveScan(T input, T& output, T initial, Op op, T& aggregate) {
    InclusiveScan(input, input, initial, op, aggregate);
    output = from_below(input, initial);
  }

  template <associative_operator<T> Op>
  LANEWISE_DEVICE void Scan(T input, T& inclusive, T& exclusive, Op op) {
    InclusiveScan(input, inclusive, op);
    exclusive = from_below(inclusive, inclusive);
  }
  template <associative_operator<T> Op>
  LANEWISE_DEVICE void Scan(T input, T& inclusive, T& exclusive, T initial, Op op) {
    InclusiveScan(input, inclusive, initial, op);
    exclusive = from_below(inclusive, initial);
  }

  LANEWISE_DEVICE void InclusiveSum(T input, T& output) { InclusiveScan(input, output, plus<T>{}); }
  LANEWISE_DEVICE void InclusiveSum(T input, T& output, T& aggregate) {
    InclusiveScan(input, output, plus<T>{}, aggregate);
  }
  LANEWISE_DEVICE void ExclusiveSum(T input, T& output) { ExclusiveScan(input, output, T{}, plus<T>{}); }
  LANEWISE_DEVICE void ExclusiveSum(T input, T& output, T& aggregate) {
    ExclusiveScan(input, output, T{}, plus<T>{}, aggregate);
  }

 private:
  LANEWISE_DEVICE static T from_below(const T& value, const T& for_first_lane) {
    const auto warp = detail::logical_warp<Size>();
    return detail::blend(warp.rank() == 0, for_first_lane, lanewise::shuffle_up(warp, value, 1));
  }
};

}  // namespace lanewise::cub
