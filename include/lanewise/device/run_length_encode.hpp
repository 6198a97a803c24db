#pragma once

// Runs of equal items. Each call writes the number of runs to `count[0]`. An output may equal the input.

#include <lanewise/device/detail/by_key/run_lengths.hpp>

namespace lanewise {

/// Writes each run's first item and its length.
template <tile_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Lengths, detail::count_output Count>
hipError_t run_length_encode(void* scratch, std::size_t& scratch_bytes, In input, std::size_t size, Out output,
                             Lengths lengths, Count count, hipStream_t stream = nullptr,
                             bool debug_synchronous = false) {
  return detail::dispatch_run_lengths<Config, detail::wanted_runs::all>(
      input, size, output, lengths, count, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Lengths, detail::count_output Count>
hipError_t run_length_encode(In input, std::size_t size, Out output, Lengths lengths, Count count,
                             hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_run_lengths<Config, detail::wanted_runs::all>(input, size, output, lengths, count,
                                                                        {stream, debug_synchronous});
}

/// Writes where each run of two or more items begins, and its length.
template <tile_configuration Config = default_config, detail::readable In, detail::count_output Offsets,
          detail::count_output Lengths, detail::count_output Count>
hipError_t run_length_encode_non_trivial_runs(void* scratch, std::size_t& scratch_bytes, In input, std::size_t size,
                                              Offsets offsets, Lengths lengths, Count count,
                                              hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_run_lengths<Config, detail::wanted_runs::non_trivial>(
      input, size, offsets, lengths, count, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::count_output Offsets,
          detail::count_output Lengths, detail::count_output Count>
hipError_t run_length_encode_non_trivial_runs(In input, std::size_t size, Offsets offsets, Lengths lengths, Count count,
                                              hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_run_lengths<Config, detail::wanted_runs::non_trivial>(input, size, offsets, lengths, count,
                                                                                {stream, debug_synchronous});
}

}  // namespace lanewise
