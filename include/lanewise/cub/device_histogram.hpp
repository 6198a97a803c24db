#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/histogram.hpp>

namespace lanewise::detail {

/// A negative count becomes one that the call refuses.
constexpr unsigned level_count(int levels) { return levels > 0 ? static_cast<unsigned>(levels) : 0; }

template <std::size_t Channels, class Counts>
std::array<unsigned, Channels> level_counts(const Counts& levels) {
  std::array<unsigned, Channels> counts{};
  for (std::size_t i = 0; i < Channels; ++i) counts[i] = detail::level_count(static_cast<int>(levels[i]));
  return counts;
}

}  // namespace lanewise::detail

namespace lanewise::cub {

/// What a `Multi` call takes for each channel is in a plain array, a std::array or a cuda::std::array.
struct DeviceHistogram {
  template <item_input In, class Counter, class Level, detail::item_count Count>
  static hipError_t HistogramEven(void* scratch, std::size_t& bytes, In samples, Counter* histogram, int levels,
                                  Level lower, Level upper, Count n, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::histogram_even(scratch, bytes, samples, detail::size_of(n), histogram, detail::level_count(levels),
                                    lower, upper, stream, debug);
  }

  template <item_input In, class Counter, class Level, detail::item_count Count>
  static hipError_t HistogramRange(void* scratch, std::size_t& bytes, In samples, Counter* histogram, int levels,
                                   const Level* level_values, Count n, hipStream_t stream = nullptr,
                                   bool debug = false) {
    return lanewise::histogram_range(scratch, bytes, samples, detail::size_of(n), histogram,
                                     detail::level_count(levels), level_values, stream, debug);
  }

  template <int Channels, int Active, item_input In, class Histograms, class LevelCounts, class Lower, class Upper,
            detail::item_count Count>
  static hipError_t MultiHistogramEven(void* scratch, std::size_t& bytes, In samples, const Histograms& histograms,
                                       const LevelCounts& levels, const Lower& lower, const Upper& upper, Count n,
                                       hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::multi_histogram_even<Channels, Active>(scratch, bytes, samples, detail::size_of(n), &histograms[0],
                                                            detail::level_counts<Active>(levels).data(), &lower[0],
                                                            &upper[0], stream, debug);
  }

  template <int Channels, int Active, item_input In, class Histograms, class LevelCounts, class Levels,
            detail::item_count Count>
  static hipError_t MultiHistogramRange(void* scratch, std::size_t& bytes, In samples, const Histograms& histograms,
                                        const LevelCounts& levels, const Levels& level_values, Count n,
                                        hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::multi_histogram_range<Channels, Active>(
        scratch, bytes, samples, detail::size_of(n), &histograms[0], detail::level_counts<Active>(levels).data(),
        &level_values[0], stream, debug);
  }

  template <item_input In, class Counter, class Level, detail::item_count Count>
  static hipError_t HistogramEven(void* scratch, std::size_t& bytes, In samples, Counter* histogram, int levels,
                                  Level lower, Level upper, Count columns, Count rows, std::size_t row_stride_bytes,
                                  hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::histogram_even(scratch, bytes, samples, detail::size_of(columns), detail::size_of(rows),
                                    row_stride_bytes, histogram, detail::level_count(levels), lower, upper, stream,
                                    debug);
  }

  template <item_input In, class Counter, class Level, detail::item_count Count>
  static hipError_t HistogramRange(void* scratch, std::size_t& bytes, In samples, Counter* histogram, int levels,
                                   const Level* level_values, Count columns, Count rows, std::size_t row_stride_bytes,
                                   hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::histogram_range(scratch, bytes, samples, detail::size_of(columns), detail::size_of(rows),
                                     row_stride_bytes, histogram, detail::level_count(levels), level_values, stream,
                                     debug);
  }

  template <int Channels, int Active, item_input In, class Histograms, class LevelCounts, class Lower, class Upper,
            detail::item_count Count>
  static hipError_t MultiHistogramEven(void* scratch, std::size_t& bytes, In samples, const Histograms& histograms,
                                       const LevelCounts& levels, const Lower& lower, const Upper& upper, Count columns,
                                       Count rows, std::size_t row_stride_bytes, hipStream_t stream = nullptr,
                                       bool debug = false) {
    return lanewise::multi_histogram_even<Channels, Active>(
        scratch, bytes, samples, detail::size_of(columns), detail::size_of(rows), row_stride_bytes, &histograms[0],
        detail::level_counts<Active>(levels).data(), &lower[0], &upper[0], stream, debug);
  }

  template <int Channels, int Active, item_input In, class Histograms, class LevelCounts, class Levels,
            detail::item_count Count>
  static hipError_t MultiHistogramRange(void* scratch, std::size_t& bytes, In samples, const Histograms& histograms,
                                        const LevelCounts& levels, const Levels& level_values, Count columns,
                                        Count rows, std::size_t row_stride_bytes, hipStream_t stream = nullptr,
                                        bool debug = false) {
    return lanewise::multi_histogram_range<Channels, Active>(
        scratch, bytes, samples, detail::size_of(columns), detail::size_of(rows), row_stride_bytes, &histograms[0],
        detail::level_counts<Active>(levels).data(), &level_values[0], stream, debug);
  }
};

}  // namespace lanewise::cub
