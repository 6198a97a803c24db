#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/cub/extrema.hpp>
#include <lanewise/device/reduce.hpp>
#include <lanewise/device/reduce_by_key.hpp>

namespace lanewise::cub {

struct DeviceReduce {
  template <detail::readable In, detail::random_access Out, class Op, class Initial, detail::item_count Count>
  static hipError_t Reduce(void* scratch, std::size_t& bytes, In in, Out out, Count n, Op op, Initial initial,
                           hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::reduce(scratch, bytes, in, out, initial, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, class Op, class Function, class Initial,
            detail::item_count Count>
  static hipError_t TransformReduce(void* scratch, std::size_t& bytes, In in, Out out, Count n, Op op,
                                    Function function, Initial initial, hipStream_t stream = nullptr,
                                    bool debug = false) {
    return Reduce(scratch, bytes, lanewise::make_transform_iterator(in, function), out, n, op, initial, stream, debug);
  }

  /// Starts from a zero of the output's type.
  template <detail::readable In, detail::random_access Out, detail::item_count Count>
  static hipError_t Sum(void* scratch, std::size_t& bytes, In in, Out out, Count n, hipStream_t stream = nullptr,
                        bool debug = false) {
    return Reduce(scratch, bytes, in, out, n, plus<>{}, detail::output_or_t<Out, detail::value_t<In>>{}, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::item_count Count>
  static hipError_t Min(void* scratch, std::size_t& bytes, In in, Out out, Count n, hipStream_t stream = nullptr,
                        bool debug = false) {
    using extremum = detail::smallest<detail::value_t<In>>;
    const auto initial = detail::size_of(n) > 0 ? extremum::start() : extremum::of_nothing();
    return Reduce(scratch, bytes, in, out, n, typename extremum::op{}, initial, stream, debug);
  }

  template <detail::readable In, detail::random_access Out>
  static hipError_t ArgMin(void* scratch, std::size_t& bytes, In in, Out out, int n, hipStream_t stream = nullptr,
                           bool debug = false) {
    using extremum = detail::smallest<detail::value_t<In>>;
    const detail::write_extremum_pair<extremum, Out, constant_iterator<int>> write{out, constant_iterator<int>(0)};
    return find<extremum>(scratch, bytes, in, write, n, stream, debug);
  }

  template <detail::readable In, detail::random_access ValueOut, detail::random_access IndexOut>
  static hipError_t ArgMin(void* scratch, std::size_t& bytes, In in, ValueOut value_out, IndexOut index_out,
                           std::int64_t n, hipStream_t stream = nullptr, bool debug = false) {
    using extremum = detail::smallest<detail::value_t<In>>;
    const detail::write_extremum_and_index<extremum, ValueOut, IndexOut> write{value_out, index_out};
    return find<extremum>(scratch, bytes, in, write, n, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::item_count Count>
  static hipError_t Max(void* scratch, std::size_t& bytes, In in, Out out, Count n, hipStream_t stream = nullptr,
                        bool debug = false) {
    using extremum = detail::greatest<detail::value_t<In>>;
    const auto initial = detail::size_of(n) > 0 ? extremum::start() : extremum::of_nothing();
    return Reduce(scratch, bytes, in, out, n, typename extremum::op{}, initial, stream, debug);
  }

  template <detail::readable In, detail::random_access Out>
  static hipError_t ArgMax(void* scratch, std::size_t& bytes, In in, Out out, int n, hipStream_t stream = nullptr,
                           bool debug = false) {
    using extremum = detail::greatest<detail::value_t<In>>;
    const detail::write_extremum_pair<extremum, Out, constant_iterator<int>> write{out, constant_iterator<int>(0)};
    return find<extremum>(scratch, bytes, in, write, n, stream, debug);
  }

  template <detail::readable In, detail::random_access ValueOut, detail::random_access IndexOut>
  static hipError_t ArgMax(void* scratch, std::size_t& bytes, In in, ValueOut value_out, IndexOut index_out,
                           std::int64_t n, hipStream_t stream = nullptr, bool debug = false) {
    using extremum = detail::greatest<detail::value_t<In>>;
    const detail::write_extremum_and_index<extremum, ValueOut, IndexOut> write{value_out, index_out};
    return find<extremum>(scratch, bytes, in, write, n, stream, debug);
  }

  template <detail::readable Keys, detail::random_access KeysOut, detail::readable Values,
            detail::random_access TotalsOut, detail::random_access RunsOut, class Op, detail::item_count Count>
  static hipError_t ReduceByKey(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Values values,
                                TotalsOut totals_out, RunsOut runs_out, Op op, Count n, hipStream_t stream = nullptr,
                                bool debug = false) {
    return lanewise::reduce_by_key(scratch, bytes, keys, values, detail::size_of(n), keys_out, totals_out, runs_out, op,
                                   equal_to<>{}, stream, debug);
  }

 private:
  template <class Extremum, class In, class Write, class Index>
  static hipError_t find(void* scratch, std::size_t& bytes, In in, Write write, Index n, hipStream_t stream,
                         bool debug) {
    const KeyValuePair<Index, detail::value_t<In>> start(detail::no_index<Index>, Extremum::start());
    return Reduce(scratch, bytes, ArgIndexInputIterator<In, Index>(in), detail::calling_output<Write>(write), n,
                  typename Extremum::arg_op{}, start, stream, debug);
  }
};

}  // namespace lanewise::cub
