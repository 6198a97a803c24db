#pragma once

#include <lanewise/device/radix_sort.hpp>
#include <lanewise/device/segmented_radix_sort.hpp>

#include <array>
#include <span>

#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

inline constexpr int smallest_sort_power = 8;

/// Uniform in [-1, 1), so that the exponents are skewed as real data's are.
struct unit_float {
  LANEWISE_HOST_DEVICE float operator()(std::uint64_t index) const {
    return (static_cast<float>(random_item<std::uint32_t>{}(index)) * 0x1p-31F) - 1;
  }
};

/// The AND of `terms` uniform words within `mask`; or, if `ordered`, words in order over the whole range for the
/// largest size, with `mask` flipped.
struct patterned_word {
  unsigned terms = 0;
  std::uint32_t mask = ~0U;
  bool ordered = false;

  LANEWISE_HOST_DEVICE std::uint32_t operator()(std::uint64_t index) const {
    const random_item<std::uint32_t> word;
    if (ordered)
      return ((static_cast<std::uint32_t>(index) << (32 - largest_power)) | (word(index) >> largest_power)) ^ mask;
    std::uint32_t bits = mask;
    for (unsigned term = 0; term < terms; ++term) bits &= word((index * terms) + term);
    return bits;
  }
};

struct named_pattern {
  const char* name;
  patterned_word make;
};

inline constexpr std::array word_patterns{
    named_pattern{"uniform", {1}},
    named_pattern{"equal", {0, 0x12345678}},
    named_pattern{"and_of_2", {2}},
    named_pattern{"and_of_4", {4}},
    named_pattern{"2_digits", {1, 0x01010101}},
    named_pattern{"16_digits", {1, 0x0f0f0f0f}},
    named_pattern{"sorted", {.mask = 0, .ordered = true}},
    named_pattern{"reversed", {.ordered = true}},
};

/// Uniform bits within `mask`. Of each `period` keys, `tied` share their leading 40 bits, and lie far apart.
struct patterned_long_word {
  const char* name;
  std::uint64_t mask = UINT64_MAX;
  std::uint64_t tied = 1;
  std::uint64_t period = 1;

  LANEWISE_HOST_DEVICE std::uint64_t operator()(std::uint64_t index) const {
    const random_item<std::uint64_t> word;
    const std::uint64_t shuffled = index * 0x9e3779b1U % (std::uint64_t{1} << largest_power);
    const std::uint64_t leader = shuffled % period < tied ? shuffled / period * period : shuffled;
    return ((word(leader) << 24U) | (word(~index) >> 40U)) & mask;
  }
};

/// From the third on, they are built to defeat the short cuts: by ties that just allow one, or just do not.
inline constexpr std::array long_word_patterns{
    patterned_long_word{"uniform"},
    patterned_long_word{"below_2^24", (1U << 24U) - 1},
    patterned_long_word{"16_digits", 0x0f0f0f0f0f0f0f0fU},
    patterned_long_word{"ties_of_4", UINT64_MAX, 4, 4},
    patterned_long_word{"ties_of_16", UINT64_MAX, 16, 16},
    patterned_long_word{"rare_ties_of_250", UINT64_MAX, 250, 16'384},
    patterned_long_word{"rare_ties_of_260", UINT64_MAX, 260, 16'384},
    patterned_long_word{"one_tie_of_30000", UINT64_MAX, 30'000, 1U << 28U},
};

/// For integers, the variant is an index among the patterns of their width.
template <class T>
struct key_sort : workload {
  using table = tables::onesweep;
  static constexpr tuning_track track{.table = "onesweep", .sorts = true, .prefetches = true, .sweeps = true};

  static std::vector<benchmark_case> cases() {
    std::vector<benchmark_case> all;
    const auto add = [&](const auto& patterns) {
      for (const auto& pattern : patterns) {
        all.push_back({"sort/" + type_name<T>() + '/' + pattern.name, static_cast<unsigned>(all.size()),
                       all.empty() ? smallest_sort_power : largest_power});
      }
    };
    if constexpr (std::same_as<T, std::uint64_t>) {
      add(long_word_patterns);
    } else {
      add(std::span(word_patterns).first(std::is_integral_v<T> ? word_patterns.size() : 1));
    }
    return all;
  }

  T* keys;
  T* sorted = new_output<T>(size);

  key_sort(std::size_t items, unsigned variant) : workload(items), keys(new_input<T>(key_maker(variant))) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::radix_sort_keys<Config>(scratch, bytes, keys, sorted, size);
  }

  LANEWISE_PEER(cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, sorted, small_size()),
                rocprim::radix_sort_keys(scratch, bytes, keys, sorted, size))

  std::size_t double_buffer_scratch() const {
    double_buffer buffer(keys, sorted);
    std::size_t bytes = 0;
    check(lanewise::radix_sort_keys(nullptr, bytes, buffer, size));
    return bytes;
  }

 private:
  static auto key_maker([[maybe_unused]] unsigned variant) {
    if constexpr (std::same_as<T, std::uint32_t>) {
      return word_patterns.at(variant).make;
    } else if constexpr (std::same_as<T, float>) {
      return unit_float{};
    } else {
      return long_word_patterns.at(variant);
    }
  }
};

/// One row serves all the small sizes.
template <class T>
struct small_key_sort : key_sort<T> {
  using table = tables::tile_sort;
  static constexpr tuning_track track{.table = "tile_sort", .power = 14, .sorts = true};
  static std::vector<tuning_run> tuning_runs() { return {{16}, {4}, {1}}; }
  using key_sort<T>::key_sort;
};

template <class T>
struct pair_sort : workload {
  using table = tables::onesweep_pairs;
  static constexpr tuning_track track{.table = "onesweep_pairs", .power = 27, .sorts = true, .sweeps = true};
  static std::vector<benchmark_case> cases() { return {{"sort_pairs/" + type_name<T>(), 0, smallest_sort_power}}; }

  T* keys = new_input<T>();
  T* values = new_input<T>(patterned_word{.mask = 0, .ordered = true});
  T* sorted_keys = new_output<T>(size);
  T* sorted_values = new_output<T>(size);

  pair_sort(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::radix_sort_pairs<Config>(scratch, bytes, keys, sorted_keys, values, sorted_values, size);
  }

  LANEWISE_PEER(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted_keys, values, sorted_values, small_size()),
                rocprim::radix_sort_pairs(scratch, bytes, keys, sorted_keys, values, sorted_values, size))
};

/// One of a 1080p image's 8,160 tiles, above the bits of a depth from 0.25 to 64.
struct splat_key {
  LANEWISE_HOST_DEVICE std::uint64_t operator()(std::uint64_t index) const {
    const std::uint64_t bits = random_item<std::uint64_t>{}(index);
    return ((bits >> 32U) % 8160 << 32U) | (0x3e800000U + (bits % (1U << 26U)));
  }
};

/// As a splatting renderer sorts: 64-bit keys by their lowest 45 bits, with values of T.
template <class T>
struct splat_sort : workload {
  static std::vector<benchmark_case> cases() { return {{"sort_splats/" + type_name<T>(), 0, 20, 24}}; }

  std::uint64_t* keys = new_input<std::uint64_t>(splat_key{});
  T* values = new_input<T>();
  std::uint64_t* sorted_keys = new_output<std::uint64_t>(size);
  T* sorted_values = new_output<T>(size);

  splat_sort(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::radix_sort_pairs<Config>(scratch, bytes, keys, sorted_keys, values, sorted_values, size, 0, 45);
  }

  LANEWISE_PEER(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted_keys, values, sorted_values, small_size(),
                                                0, 45),
                rocprim::radix_sort_pairs(scratch, bytes, keys, sorted_keys, values, sorted_values, size, 0, 45))
};

/// The variant is the mean length of a segment.
template <class T>
struct segmented_key_sort : workload {
  using table = tables::segment_sort;
  static constexpr tuning_track track{.table = "segment_sort", .power = 26, .sorts = true};
  static std::vector<tuning_run> tuning_runs() { return {{.variant = 1000}, {.variant = 100'000}}; }

  static std::vector<benchmark_case> cases() {
    std::vector<benchmark_case> all;
    for (const unsigned mean : {32U, 128U, 1000U, 8000U, 100'000U, 1U << 24U}) {
      all.push_back({"segmented_sort/" + type_name<T>() + "/mean_" + std::to_string(mean), mean, 26, 26});
    }
    return all;
  }

  T* keys = new_input<T>();
  T* sorted = new_output<T>(size);
  unsigned segments;
  int* offsets;

  segmented_key_sort(std::size_t items, unsigned mean)
      : workload(items),
        segments(static_cast<unsigned>(size / mean) + 1),
        offsets(generate<int>(segments + 1, boundary{mean, size})) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::segmented_radix_sort_keys<Config>(scratch, bytes, keys, sorted, size, segments, offsets,
                                                       offsets + 1);
  }

  LANEWISE_PEER(cub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, sorted, small_size(),
                                                        static_cast<int>(segments), offsets, offsets + 1),
                rocprim::segmented_radix_sort_keys(scratch, bytes, keys, sorted, static_cast<unsigned>(size), segments,
                                                   offsets, offsets + 1))
};

/// Beside CUB's other segmented sort, which is the faster for short segments.
template <class T>
struct grouped_key_sort : segmented_key_sort<T> {
  static std::vector<benchmark_case> cases() {
    std::vector<benchmark_case> all = segmented_key_sort<T>::cases();
    all.insert(all.begin(), {"segmented_sort/" + type_name<T>() + "/mean_4", 4, 26, 26});
    for (benchmark_case& each : all) each.name += "_by_size";
    return all;
  }

  using segmented_key_sort<T>::segmented_key_sort;

  LANEWISE_PEER(cub::DeviceSegmentedSort::StableSortKeys(scratch, bytes, this->keys, this->sorted, this->small_size(),
                                                         this->segments, this->offsets, this->offsets + 1),
                lanewise::bench::no_peer)
};

template <class T>
struct segmented_pair_sort : segmented_key_sort<T> {
  T* values;
  T* sorted_values;

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::segmented_radix_sort_pairs<Config>(scratch, bytes, this->keys, this->sorted, values, sorted_values,
                                                        this->size, this->segments, this->offsets, this->offsets + 1);
  }
};

}  // namespace lanewise::bench
