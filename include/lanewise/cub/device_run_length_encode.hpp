#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/run_length_encode.hpp>

namespace lanewise::cub {

struct DeviceRunLengthEncode {
  template <detail::readable In, detail::random_access Out, detail::random_access LengthsOut,
            detail::random_access RunsOut>
  static hipError_t Encode(void* scratch, std::size_t& bytes, In in, Out out, LengthsOut lengths, RunsOut runs,
                           std::int64_t n, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::run_length_encode(scratch, bytes, in, detail::size_of(n), out, lengths, runs, stream, debug);
  }

  template <detail::readable In, detail::random_access OffsetsOut, detail::random_access LengthsOut,
            detail::random_access RunsOut>
  static hipError_t NonTrivialRuns(void* scratch, std::size_t& bytes, In in, OffsetsOut offsets, LengthsOut lengths,
                                   RunsOut runs, std::int64_t n, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::run_length_encode_non_trivial_runs(scratch, bytes, in, detail::size_of(n), offsets, lengths, runs,
                                                        stream, debug);
  }
};

}  // namespace lanewise::cub
