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
// NOLINTNEXTLINE(readability-non-const-parameter): a call without scratch writes it.
hipError_t call_sort(const sort_arguments& given, hipStream_t stream, void* scratch, std::size_t* scratch_bytes) {
  constexpr bool pairs = !std::same_as<Value, no_value>;
  const auto in_form = [&](auto&&... arguments) {
    const auto& [format, begin_bit, end_bit, descending] = given.request;
    return scratch_bytes == nullptr
               ? call_named_sort<Config, Segmented, pairs>(descending, arguments..., begin_bit, end_bit, stream)
               : call_named_sort<Config, Segmented, pairs>(descending, scratch, *scratch_bytes, arguments..., begin_bit,
                                                           end_bit, stream);
  };
  const auto on_arrays = [&](auto&&... arrays) {
    if constexpr (Segmented) {
      return in_form(arrays..., given.size, given.segments, given.begins, given.ends);
    } else {
      return in_form(arrays..., given.size);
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
  return tiling_on(gpu, [&]<target Gpu>() {
    constexpr std::size_t item_bytes = std::max(sizeof(Key), sizeof(Value));
    if constexpr (Segmented) {
      constexpr detail::tuning row = detail::sort_tuning<Config>(detail::segment_sort_table, Gpu, item_bytes);
      return detail::fitted<detail::segment_sort_kernel, detail::segments_job<Key, Value, const unsigned*>, Gpu, row>();
    } else {
      constexpr detail::tuning row = detail::sort_tuning<Config>(detail::tile_sort_table, Gpu, item_bytes);
      return detail::fitted<detail::tile_sort_kernel, detail::array_ends<Key, Value>, Gpu, row>();
    }
  });
}

template <class Key, class Value = no_value, class Config = default_config, bool Segmented = false>
call_variant sort_variant(std::string name) {
  const auto prepare = [](trial& current, std::size_t size) {
    const tiling cut = sort_tiling<Config, Segmented, Key, Value>(current.target());
    constexpr bool one_block_only =
        !detail::may_take<Config>(radix_sort_path::merge) && !detail::may_take<Config>(radix_sort_path::onesweep);
    return prepare_sort(current, one_block_only ? size % (cut.tile_items + 1) : size,
                        {call_sort<Config, Segmented, Key, Value>, key_type_of<Key>,
                         std::same_as<Value, no_value> ? 0 : sizeof(Value), alignof(Value), Segmented, cut});
  };
  return {std::move(name), sort_tiling<Config, Segmented, Key, Value>, prepare};
}

template <std::size_t Bytes>
struct opaque_value {
  opaque_value() = delete;
  std::byte bytes[Bytes];
};

}  // namespace lanewise::properties
