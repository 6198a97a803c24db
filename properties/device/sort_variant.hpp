#pragma once

#include <lanewise/device/radix_sort.hpp>
#include <lanewise/device/segmented_radix_sort.hpp>

#include <string>
#include <utility>

#include "properties/device/sort_call.hpp"
#include "properties/device/tiling.hpp"

namespace lanewise::properties {

/// Picks among the eight calls by name.
template <class Config, bool Segmented, bool Pairs, class... Arguments>
hipError_t call_named_sort(bool descending, Arguments&&... given) {
  if constexpr (Segmented && Pairs) {
    return descending ? segmented_radix_sort_pairs_desc<Config>(given...)
                      : segmented_radix_sort_pairs<Config>(given...);
  } else if constexpr (Segmented) {
    return descending ? segmented_radix_sort_keys_desc<Config>(given...) : segmented_radix_sort_keys<Config>(given...);
  } else if constexpr (Pairs) {
    return descending ? radix_sort_pairs_desc<Config>(given...) : radix_sort_pairs<Config>(given...);
  } else {
    return descending ? radix_sort_keys_desc<Config>(given...) : radix_sort_keys<Config>(given...);
  }
}

template <class Config, bool Segmented, class Key, class Value>
hipError_t call_sort(const sort_arguments& given, const call_form& form) {
  constexpr bool pairs = !std::same_as<Value, no_value>;
  const auto in_form = [&](auto&&... arguments) {
    const oracle::sort_request& wanted = given.request;
    return form([&](auto&... scratch) {
      return call_named_sort<Config, Segmented, pairs>(wanted.descending, scratch..., arguments..., wanted.begin_bit,
                                                       wanted.end_bit, form.stream);
    });
  };
  const auto on_arrays = [&](auto&&... arrays) {
    if constexpr (Segmented) {
      return in_form(arrays..., form.size, given.segments, given.begins, given.ends);
    } else {
      return in_form(arrays..., form.size);
    }
  };
  double_buffer keys(static_cast<Key*>(given.keys.input), static_cast<Key*>(given.keys.output));
  double_buffer values(static_cast<Value*>(given.values.input), static_cast<Value*>(given.values.output));
  hipError_t error = hipSuccess;
  if constexpr (pairs) {
    error = given.double_buffered ? on_arrays(keys, values)
                                  : on_arrays(keys.current(), keys.alternate(), values.current(), values.alternate());
  } else {
    error = given.double_buffered ? on_arrays(keys) : on_arrays(keys.current(), keys.alternate());
  }
  *given.keys.swapped = keys.current() != given.keys.input;
  *given.values.swapped = values.current() != given.values.input;
  return error;
}

/// The library's own one-block or segment tile, so that sizes can aim at its boundaries.
template <class Config, bool Segmented, class Key, class Value>
tiling sort_tiling(target gpu) {
  using columns = detail::sort_columns<detail::buffered_column<Key>, detail::buffered_column<Value>>;
  if constexpr (Segmented) {
    return tiling_of<detail::segmented_sort_job<columns, const unsigned*>, Config,
                     &detail::segmented_sort_plan::by_block>(gpu);
  } else {
    return tiling_of<detail::sort_job<columns>, Config, &detail::sort_plan::tiles>(gpu);
  }
}

template <class Key, class Value = no_value, class Config = default_config, bool Segmented = false,
          bool ExtremeSegments = false>
call_variant sort_variant(std::string name) {
  const auto prepare = [](trial& current, std::size_t size) {
    const tiling cut = sort_tiling<Config, Segmented, Key, Value>(current.target());
    constexpr bool one_block_only = detail::path_of<Config> == radix_sort_path::one_block;
    return prepare_sort(
        current, one_block_only ? size % (cut.tile_items + 1) : size,
        {call_sort<Config, Segmented, Key, Value>, key_type_of<Key>, std::same_as<Value, no_value> ? 0 : sizeof(Value),
         alignof(Value), Segmented, cut, ExtremeSegments});
  };
  return {std::move(name), sort_tiling<Config, Segmented, Key, Value>, prepare};
}

template <std::size_t Bytes>
struct opaque_value {
  opaque_value() = delete;
  std::byte bytes[Bytes];
};

}  // namespace lanewise::properties
