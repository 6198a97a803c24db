#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/cub/extrema.hpp>
#include <lanewise/device/segmented_reduce.hpp>

namespace lanewise::cub {

struct DeviceSegmentedReduce {
  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends,
            class Op, class Initial>
  static hipError_t Reduce(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                           Ends ends, Op op, Initial initial, hipStream_t stream = nullptr, bool debug = false) {
    const auto offsets = detail::of_one_type(begins, ends);
    return lanewise::segmented_reduce(scratch, bytes, in, out, detail::size_of(segments), offsets[0], offsets[1], op,
                                      initial, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t Sum(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                        Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return Reduce(scratch, bytes, in, out, segments, begins, ends, plus<>{},
                  detail::output_or_t<Out, detail::value_t<In>>{}, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t Min(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                        Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return extreme<detail::smallest<detail::value_t<In>>>(scratch, bytes, in, out, segments,
                                                          detail::of_one_type(begins, ends), stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t ArgMin(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                           Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return find<detail::smallest<detail::value_t<In>>>(scratch, bytes, in, out, segments, begins, ends, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t Max(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                        Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return extreme<detail::greatest<detail::value_t<In>>>(scratch, bytes, in, out, segments,
                                                          detail::of_one_type(begins, ends), stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::offset_source Begins, detail::offset_source Ends>
  static hipError_t ArgMax(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                           Ends ends, hipStream_t stream = nullptr, bool debug = false) {
    return find<detail::greatest<detail::value_t<In>>>(scratch, bytes, in, out, segments, begins, ends, stream, debug);
  }

 private:
  template <class Extremum, class In, class Out, class Offsets>
  static hipError_t extreme(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments,
                            const std::array<Offsets, 2>& offsets, hipStream_t stream, bool debug) {
    const detail::calling_output output(
        detail::write_segment_extremum<Extremum, Out, Offsets>{out, offsets[0], offsets[1]});
    return Reduce(scratch, bytes, in, output, segments, offsets[0], offsets[1], typename Extremum::op{},
                  Extremum::start(), stream, debug);
  }

  template <class Extremum, class In, class Out, class Begins, class Ends>
  static hipError_t find(void* scratch, std::size_t& bytes, In in, Out out, std::int64_t segments, Begins begins,
                         Ends ends, hipStream_t stream, bool debug) {
    using Index = std::conditional_t<std::same_as<detail::value_t<Ends>, int>, int, std::int64_t>;
    const KeyValuePair<Index, detail::value_t<In>> start(detail::no_index<Index>, Extremum::start());
    const detail::calling_output output(detail::write_extremum_pair<Extremum, Out, Begins>{out, begins});
    return Reduce(scratch, bytes, ArgIndexInputIterator<In, Index>(in), output, segments, begins, ends,
                  typename Extremum::arg_op{}, start, stream, debug);
  }
};

}  // namespace lanewise::cub
