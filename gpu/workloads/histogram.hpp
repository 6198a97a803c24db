#pragma once

#include <lanewise/device/histogram.hpp>

#include <utility>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

template <class T>
struct spread_sample {
  std::uint64_t mask;

  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    return static_cast<T>(random_item<std::uint64_t>{}(index)&mask);
  }
};

/// The variant is the number of bins, plus 1 if all samples fall in one. The bins cover 30 bits, or all of a narrow
/// type.
template <class T>
struct even_histogram : workload {
  static constexpr int upper = sizeof(T) < sizeof(int) ? 1 << (8 * sizeof(T) % 32) : 1 << 30;

  static std::vector<benchmark_case> cases() {
    std::vector<benchmark_case> all;
    for (const unsigned bins : {256U, 2048U, 65536U, 1U << 20U}) {
      if (std::cmp_greater(bins, upper)) continue;
      const std::string name = "histogram/" + type_name<T>() + '/' + std::to_string(bins) + "_bins";
      all.push_back({name, bins, bins == 256 ? smallest_power : largest_power});
      all.push_back({name + "_one_used", bins + 1, largest_power});
    }
    return all;
  }

  T* samples;
  unsigned bins;
  unsigned* counts = new_output<unsigned>(bins);

  even_histogram(std::size_t items, unsigned variant)
      : workload(items),
        samples(new_input<T>(spread_sample<T>{variant % 2 == 0 ? upper - 1U : 0})),
        bins(variant / 2 * 2) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::histogram_even<Config>(scratch, bytes, samples, size, counts, bins + 1, 0, upper);
  }

  LANEWISE_PEER(cub::DeviceHistogram::HistogramEven(scratch, bytes, samples, counts, static_cast<int>(bins) + 1, 0,
                                                    upper, small_size()),
                rocprim::histogram_even(scratch, bytes, samples, static_cast<unsigned>(size), counts, bins + 1, 0,
                                        upper))
};

}  // namespace lanewise::bench
