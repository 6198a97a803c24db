#pragma once

#include <lanewise/device/adjacent_difference.hpp>
#include <lanewise/device/binary_search.hpp>
#include <lanewise/device/find.hpp>
#include <lanewise/device/reduce.hpp>

#include "gpu/workloads/comparison.hpp"
#include "gpu/workloads/workload.hpp"

namespace lanewise::bench {

template <class T>
struct differences : workload {
  using table = tables::adjacent_difference;
  static constexpr tuning_track track{.table = "adjacent_difference"};
  static std::vector<benchmark_case> cases() { return {{"adjacent_difference/" + type_name<T>(), 0, smallest_power}}; }

  T* in = new_input<T>();
  T* out = new_output<T>(size);

  differences(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::adjacent_difference<Config>(scratch, bytes, in, out, size);
  }

  LANEWISE_PEER(cub::DeviceAdjacentDifference::SubtractLeftCopy(scratch, bytes, in, out, small_size()),
                rocprim::adjacent_difference(scratch, bytes, in, out, size))
};

template <class T>
struct largest_item : workload {
  using found = key_value_pair<int, T>;
  static std::vector<benchmark_case> cases() { return {{"arg_max/" + type_name<T>(), 0, smallest_power}}; }

  T* in = new_input<T>();
  found* out = new_output<found>(1);

  largest_item(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::reduce<Config>(scratch, bytes, make_arg_index_iterator<T*, int>(in), out, size, arg_max{});
  }

  LANEWISE_PEER(cub::DeviceReduce::ArgMax(scratch, bytes, in, &out->value, &out->key, small_size()),
                rocprim::reduce(scratch, bytes, rocprim::make_arg_index_iterator<T*, int>(in),
                                reinterpret_cast<rocprim::key_value_pair<int, T>*>(out), size, rocprim::arg_max{}))
};

struct is_negative {
  template <class T>
  LANEWISE_HOST_DEVICE bool operator()(T item) const {
    return static_cast<std::make_signed_t<T>>(item) < 0;
  }
};

/// It finds nothing, and so reads all.
template <class T>
struct first_negative : workload {
  static std::vector<benchmark_case> cases() { return {{"find_if/" + type_name<T>(), 0, smallest_power}}; }

  T* in = new_input<T>(rising_item<T>{0});
  unsigned* out = new_output<unsigned>(1);

  first_negative(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::find_if<Config>(scratch, bytes, in, out, size, is_negative{});
  }

  LANEWISE_PEER(find_by_cub(scratch, bytes, in, out, is_negative{}, small_size()), lanewise::bench::no_peer)
};

template <class T>
struct needle {
  std::uint64_t size;

  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    return static_cast<T>(random_item<std::uint64_t>{}(index) % (8 * size));
  }
};

/// One needle for each 16 items of the haystack.
template <class T>
struct lower_bounds : workload {
  static std::vector<benchmark_case> cases() { return {{"lower_bound/" + type_name<T>(), 0, smallest_power}}; }

  T* haystack = new_input<T>(rising_item<T>{0});
  T* needles = new_input<T>(size / 16, needle<T>{size});
  unsigned* out = new_output<unsigned>(size / 16);

  lower_bounds(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    return lanewise::lower_bound<Config>(scratch, bytes, haystack, needles, out, size, size / 16);
  }

  LANEWISE_PEER(lower_bound_by_cub(scratch, bytes, haystack, small_size(), needles, small_size() / 16, out,
                                   goes_before{}),
                rocprim::lower_bound(scratch, bytes, haystack, needles, out, size, size / 16))
};

}  // namespace lanewise::bench
