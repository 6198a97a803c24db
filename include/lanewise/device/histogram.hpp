#pragma once

// Histograms. A bin holds its lower level and not its upper one, and a sample that is in no bin is left out. The arrays
// that a `multi_` call takes for its channels are on the host.

#include <lanewise/device/detail/histogram/job.hpp>

namespace lanewise {

/// Counts the samples in each of `levels - 1` bins of equal width, from `lower` up to `upper`.
template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, detail::binnable Level>
  requires detail::binnable<detail::value_t<In>>
hipError_t histogram_even(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t size, Counter* histogram,
                          unsigned levels, Level lower, Level upper, hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_even<Config, 1, 1>(samples, size, 1, 0, &histogram, &levels, &lower, &upper,
                                             {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, detail::binnable Level>
  requires detail::binnable<detail::value_t<In>>
hipError_t histogram_even(In samples, std::size_t size, Counter* histogram, unsigned levels, Level lower, Level upper,
                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_even<Config, 1, 1>(samples, size, 1, 0, &histogram, &levels, &lower, &upper,
                                             {stream, debug_synchronous});
}

/// The same for rows of `columns` samples, which begin `row_stride_bytes` apart.
template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, detail::binnable Level>
  requires detail::binnable<detail::value_t<In>>
hipError_t histogram_even(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t columns, std::size_t rows,
                          std::size_t row_stride_bytes, Counter* histogram, unsigned levels, Level lower, Level upper,
                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_even<Config, 1, 1>(samples, columns, rows, row_stride_bytes, &histogram, &levels, &lower,
                                             &upper, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, detail::binnable Level>
  requires detail::binnable<detail::value_t<In>>
hipError_t histogram_even(In samples, std::size_t columns, std::size_t rows, std::size_t row_stride_bytes,
                          Counter* histogram, unsigned levels, Level lower, Level upper, hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_even<Config, 1, 1>(samples, columns, rows, row_stride_bytes, &histogram, &levels, &lower,
                                             &upper, {stream, debug_synchronous});
}

/// The same for each of the first ActiveChannels of the Channels samples in each of `size` pixels.
template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, detail::binnable Level>
  requires(detail::binnable<detail::value_t<In>> && ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_even(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t size,
                                Counter* const histograms[ActiveChannels], const unsigned levels[ActiveChannels],
                                const Level lower[ActiveChannels], const Level upper[ActiveChannels],
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_even<Config, Channels, ActiveChannels>(samples, size, 1, 0, histograms, levels, lower, upper,
                                                                 {scratch, scratch_bytes, stream, debug_synchronous});
}

template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, detail::binnable Level>
  requires(detail::binnable<detail::value_t<In>> && ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_even(In samples, std::size_t size, Counter* const histograms[ActiveChannels],
                                const unsigned levels[ActiveChannels], const Level lower[ActiveChannels],
                                const Level upper[ActiveChannels], hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::dispatch_even<Config, Channels, ActiveChannels>(samples, size, 1, 0, histograms, levels, lower, upper,
                                                                 {stream, debug_synchronous});
}

/// The same for rows of `columns` pixels, which begin `row_stride_bytes` apart.
template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, detail::binnable Level>
  requires(detail::binnable<detail::value_t<In>> && ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_even(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t columns,
                                std::size_t rows, std::size_t row_stride_bytes,
                                Counter* const histograms[ActiveChannels], const unsigned levels[ActiveChannels],
                                const Level lower[ActiveChannels], const Level upper[ActiveChannels],
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_even<Config, Channels, ActiveChannels>(samples, columns, rows, row_stride_bytes, histograms,
                                                                 levels, lower, upper,
                                                                 {scratch, scratch_bytes, stream, debug_synchronous});
}

template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, detail::binnable Level>
  requires(detail::binnable<detail::value_t<In>> && ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_even(In samples, std::size_t columns, std::size_t rows, std::size_t row_stride_bytes,
                                Counter* const histograms[ActiveChannels], const unsigned levels[ActiveChannels],
                                const Level lower[ActiveChannels], const Level upper[ActiveChannels],
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_even<Config, Channels, ActiveChannels>(samples, columns, rows, row_stride_bytes, histograms,
                                                                 levels, lower, upper, {stream, debug_synchronous});
}

/// Counts the samples in each of `levels - 1` bins. Bin b reaches from `level_values[b]` up to `level_values[b + 1]`.
template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, item_input Levels>
hipError_t histogram_range(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t size, Counter* histogram,
                           unsigned levels, Levels level_values, hipStream_t stream = nullptr,
                           bool debug_synchronous = false) {
  return detail::dispatch_range<Config, 1, 1>(samples, size, 1, 0, &histogram, &levels, &level_values,
                                              {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, item_input Levels>
hipError_t histogram_range(In samples, std::size_t size, Counter* histogram, unsigned levels, Levels level_values,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_range<Config, 1, 1>(samples, size, 1, 0, &histogram, &levels, &level_values,
                                              {stream, debug_synchronous});
}

/// The same for rows of `columns` samples, which begin `row_stride_bytes` apart.
template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, item_input Levels>
hipError_t histogram_range(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t columns, std::size_t rows,
                           std::size_t row_stride_bytes, Counter* histogram, unsigned levels, Levels level_values,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_range<Config, 1, 1>(samples, columns, rows, row_stride_bytes, &histogram, &levels,
                                              &level_values, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, detail::binnable Counter, item_input Levels>
hipError_t histogram_range(In samples, std::size_t columns, std::size_t rows, std::size_t row_stride_bytes,
                           Counter* histogram, unsigned levels, Levels level_values, hipStream_t stream = nullptr,
                           bool debug_synchronous = false) {
  return detail::dispatch_range<Config, 1, 1>(samples, columns, rows, row_stride_bytes, &histogram, &levels,
                                              &level_values, {stream, debug_synchronous});
}

/// The same for each of the first ActiveChannels of the Channels samples in each of `size` pixels.
template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, item_input Levels>
  requires(ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_range(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t size,
                                 Counter* const histograms[ActiveChannels], const unsigned levels[ActiveChannels],
                                 const Levels level_values[ActiveChannels], hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_range<Config, Channels, ActiveChannels>(samples, size, 1, 0, histograms, levels, level_values,
                                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, item_input Levels>
  requires(ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_range(In samples, std::size_t size, Counter* const histograms[ActiveChannels],
                                 const unsigned levels[ActiveChannels], const Levels level_values[ActiveChannels],
                                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_range<Config, Channels, ActiveChannels>(samples, size, 1, 0, histograms, levels, level_values,
                                                                  {stream, debug_synchronous});
}

/// The same for rows of `columns` pixels, which begin `row_stride_bytes` apart.
template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, item_input Levels>
  requires(ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_range(void* scratch, std::size_t& scratch_bytes, In samples, std::size_t columns,
                                 std::size_t rows, std::size_t row_stride_bytes,
                                 Counter* const histograms[ActiveChannels], const unsigned levels[ActiveChannels],
                                 const Levels level_values[ActiveChannels], hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_range<Config, Channels, ActiveChannels>(samples, columns, rows, row_stride_bytes, histograms,
                                                                  levels, level_values,
                                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <unsigned Channels, unsigned ActiveChannels, tile_configuration Config = default_config, item_input In,
          detail::binnable Counter, item_input Levels>
  requires(ActiveChannels > 0 && ActiveChannels <= Channels)
hipError_t multi_histogram_range(In samples, std::size_t columns, std::size_t rows, std::size_t row_stride_bytes,
                                 Counter* const histograms[ActiveChannels], const unsigned levels[ActiveChannels],
                                 const Levels level_values[ActiveChannels], hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_range<Config, Channels, ActiveChannels>(samples, columns, rows, row_stride_bytes, histograms,
                                                                  levels, level_values, {stream, debug_synchronous});
}

}  // namespace lanewise
