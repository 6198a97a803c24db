#pragma once

// What is timed for each tuning table. Each is named as its table is.

#include <lanewise/lanewise.hpp>

#include <algorithm>

#include "gpu/bench/inputs.hpp"
#include "race.hpp"

namespace lanewise::tune {

using detail::tuning;

/// Runs several calls as one, on the same scratch.
template <class... Calls>
hipError_t one_after_another(void* scratch, std::size_t& bytes, Calls... calls) {
  if (scratch == nullptr) {
    bytes = std::max({bench::scratch_needed(calls)...});
    return hipSuccess;
  }
  hipError_t error = hipSuccess;
  ((error = error == hipSuccess ? calls(scratch, bytes) : error), ...);
  return error;
}

/// Random items, and as many outputs.
template <class T>
struct array_to_array : workload {
  static constexpr std::size_t item_bytes = sizeof(T);

  std::size_t size;
  bench::device_array<T> input = bench::generated<T>(size);
  bench::device_array<T> output{size};

  explicit array_to_array(std::size_t items) : size(items) {}
  std::vector<bench::region> inputs() const override { return {input.all()}; }
  std::vector<bench::region> outputs() const override { return {output.all()}; }
};

template <class T>
struct scan : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::scan_table;
  using array_to_array<T>::array_to_array;

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::inclusive_scan<tuned_config<Tuning>>(scratch, bytes, this->input.data(), this->output.data(),
                                                          this->size);
  }
};

template <class T>
struct exclusive_scan : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::exclusive_scan_table;
  using array_to_array<T>::array_to_array;

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::exclusive_scan<tuned_config<Tuning>>(scratch, bytes, this->input.data(), this->output.data(), T{},
                                                          this->size);
  }
};

template <class T>
struct deterministic_scan : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::deterministic_scan_table;
  using array_to_array<T>::array_to_array;

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::deterministic_inclusive_scan<tuned_config<Tuning>>(scratch, bytes, this->input.data(),
                                                                        this->output.data(), this->size);
  }
};

template <class T>
struct reduce : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::reduce_table;
  using array_to_array<T>::array_to_array;

  std::vector<bench::region> outputs() const override { return {this->output.front(1)}; }

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::reduce<tuned_config<Tuning>>(scratch, bytes, this->input.data(), this->output.data(), this->size);
  }
};

template <class T>
struct transform : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::transform_table;
  using array_to_array<T>::array_to_array;

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    bytes = 1;
    if (scratch == nullptr) return hipSuccess;
    return lanewise::transform<tuned_config<Tuning>>(this->input.data(), this->output.data(), this->size,
                                                     detail::convert<T>{});
  }
};

/// A select and a partition, each keeping half.
template <class T>
struct split : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::split_table;
  using array_to_array<T>::array_to_array;

  bench::device_array<T> kept{this->size};
  bench::device_array<std::size_t> count{1};

  std::vector<bench::region> inputs() const override { return {this->input.all(), this->input.all()}; }
  std::vector<bench::region> outputs() const override { return {kept.front(count.at(0)), this->output.all()}; }

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    const bench::in_share<T> half{bench::all_shares / 2};
    return one_after_another(
        scratch, bytes,
        [&](void* memory, std::size_t& room) {
          return lanewise::select<tuned_config<Tuning>>(memory, room, this->input.data(), kept.data(), count.data(),
                                                        this->size, half);
        },
        [&](void* memory, std::size_t& room) {
          return lanewise::partition<tuned_config<Tuning>>(memory, room, this->input.data(), this->output.data(),
                                                           count.data(), this->size, half);
        });
  }
};

template <class T>
struct onesweep : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::onesweep_table;
  using array_to_array<T>::array_to_array;

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::radix_sort_keys<tuned_config<Tuning>>(scratch, bytes, this->input.data(), this->output.data(),
                                                           this->size);
  }
};

template <class T>
struct onesweep_pairs : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::onesweep_pairs_table;
  using array_to_array<T>::array_to_array;

  bench::device_array<T> values = bench::generated<T>(this->size, detail::convert<T>{});
  bench::device_array<T> sorted_values{this->size};

  std::vector<bench::region> inputs() const override { return {this->input.all(), values.all()}; }
  std::vector<bench::region> outputs() const override { return {this->output.all(), sorted_values.all()}; }

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::radix_sort_pairs<tuned_config<Tuning>>(scratch, bytes, this->input.data(), this->output.data(),
                                                            values.data(), sorted_values.data(), this->size);
  }
};

/// Sorts of a sixteenth, a quarter and all of the items, since one row serves all the small sizes.
template <class T>
struct tile_sort : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::tile_sort_table;
  using array_to_array<T>::array_to_array;

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    const auto sort_first = [this](std::size_t count) {
      return [this, count](void* memory, std::size_t& room) {
        return lanewise::radix_sort_keys<tuned_config<Tuning, radix_sort_path::merge>>(memory, room, this->input.data(),
                                                                                       this->output.data(), count);
      };
    };
    return one_after_another(scratch, bytes, sort_first(this->size / 16), sort_first(this->size / 4),
                             sort_first(this->size));
  }
};

/// Segments of a thousand items on average, and then of a hundred thousand.
template <class T>
struct segment_sort : array_to_array<T> {
  static constexpr std::span<const detail::tuning_row> table = detail::segment_sort_table;
  using array_to_array<T>::array_to_array;

  struct segments {
    std::size_t mean;
    std::size_t size;
    std::size_t count = (size / mean) + 1;
    bench::device_array<int> offsets = bench::generated<int>(count + 1, bench::boundary{mean, size});
  };
  segments short_ones{1000, this->size};
  segments long_ones{100'000, this->size};

  template <tuning Tuning>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    const auto sort = [this](const segments& cut) {
      return [this, &cut](void* memory, std::size_t& room) {
        return lanewise::segmented_radix_sort_keys<tuned_config<Tuning>>(memory, room, this->input.data(),
                                                                         this->output.data(), this->size, cut.count,
                                                                         cut.offsets.data(), cut.offsets.data() + 1);
      };
    };
    return one_after_another(scratch, bytes, sort(short_ones), sort(long_ones));
  }
};

}  // namespace lanewise::tune
