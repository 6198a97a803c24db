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

enum class search_kind : std::uint8_t { first_of, adjacent, first_match, last_match, repeats };

/// Whether a search would stop at a position, as a user of CUB's FindIf would ask it.
template <search_kind Kind, class T>
struct is_found_at {
  static constexpr int count = 4;  ///< Of the keys, or of the repeats of the first.

  const T* items;
  const T* keys;
  int size;

  LANEWISE_HOST_DEVICE bool operator()(int position) const {
    if constexpr (Kind == search_kind::adjacent) return position + 1 < size && items[position] == items[position + 1];
    if constexpr (Kind == search_kind::first_of) {
      for (int key = 0; key < count; ++key)
        if (items[position] == keys[key]) return true;
      return false;
    }
    if (position + count > size) return false;
    const T* const from = items + (Kind == search_kind::last_match ? size - count - position : position);
    for (int key = 0; key < count; ++key)
      if (from[key] != keys[Kind == search_kind::repeats ? 0 : key]) return false;
    return true;
  }
};

template <class T>
struct absent_key {
  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const { return static_cast<T>(~index); }
};

/// The searches that CUB lacks. They too find nothing.
template <search_kind Kind, class T>
struct fruitless_search : workload {
  static constexpr std::size_t count = is_found_at<Kind, T>::count;
  static constexpr const char* names[] = {"find_first_of/", "adjacent_find/", "search/", "find_end/", "search_n/"};
  static std::vector<benchmark_case> cases() {
    return {{names[static_cast<unsigned>(Kind)] + type_name<T>(), 0, smallest_power}};
  }

  T* in = new_input<T>(rising_item<T>{0});
  T* keys = generate<T>(count, absent_key<T>{});
  unsigned* out = new_output<unsigned>(1);

  fruitless_search(std::size_t items, unsigned /*variant*/) : workload(items) {}

  template <class Config>
  hipError_t call(void* scratch, std::size_t& bytes) const {
    if constexpr (Kind == search_kind::first_of) {
      return lanewise::find_first_of<Config>(scratch, bytes, in, keys, out, size, count);
    } else if constexpr (Kind == search_kind::adjacent) {
      return lanewise::adjacent_find<Config>(scratch, bytes, in, out, size);
    } else if constexpr (Kind == search_kind::first_match) {
      return lanewise::search<Config>(scratch, bytes, in, keys, out, size, count);
    } else if constexpr (Kind == search_kind::last_match) {
      return lanewise::find_end<Config>(scratch, bytes, in, keys, out, size, count);
    } else {
      return lanewise::search_n<Config>(scratch, bytes, in, out, size, count, keys);
    }
  }

  LANEWISE_PEER(find_by_cub(scratch, bytes, thrust::counting_iterator<int>(0), out,
                            (is_found_at<Kind, T>{in, keys, small_size()}), small_size()),
                lanewise::bench::no_peer)
};

template <class T>
using first_of_keys = fruitless_search<search_kind::first_of, T>;
template <class T>
using equal_neighbours = fruitless_search<search_kind::adjacent, T>;
template <class T>
using first_match = fruitless_search<search_kind::first_match, T>;
template <class T>
using last_match = fruitless_search<search_kind::last_match, T>;
template <class T>
using repeated_key = fruitless_search<search_kind::repeats, T>;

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
