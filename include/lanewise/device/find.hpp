#pragma once

// Searches of an input in any order. Each writes a position to `output[0]`, which is `size` if it finds nothing.

#include <lanewise/device/detail/find/searches.hpp>

namespace lanewise {

/// The first item for which `predicate` holds.
template <tile_configuration Config = default_config, item_input In, detail::count_output Out,
          detail::predicate_for<In> Predicate>
hipError_t find_if(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                   Predicate predicate, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_find_if<Config>(input, output, size, predicate,
                                          {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, detail::count_output Out,
          detail::predicate_for<In> Predicate>
hipError_t find_if(In input, Out output, std::size_t size, Predicate predicate, hipStream_t stream = nullptr,
                   bool debug_synchronous = false) {
  return detail::dispatch_find_if<Config>(input, output, size, predicate, {stream, debug_synchronous});
}

/// The first item for which `equal(item, key)` holds with any of the keys.
template <tile_configuration Config = default_config, item_input In, item_input Keys, detail::count_output Out,
          class Equal = equal_to<>>
hipError_t find_first_of(void* scratch, std::size_t& scratch_bytes, In input, Keys keys, Out output, std::size_t size,
                         std::size_t keys_size, Equal equal = Equal(), hipStream_t stream = nullptr,
                         bool debug_synchronous = false) {
  return detail::dispatch_find_first_of<Config>(input, keys, output, size, keys_size, equal,
                                                {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, item_input Keys, detail::count_output Out,
          class Equal = equal_to<>>
hipError_t find_first_of(In input, Keys keys, Out output, std::size_t size, std::size_t keys_size,
                         Equal equal = Equal(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_find_first_of<Config>(input, keys, output, size, keys_size, equal,
                                                {stream, debug_synchronous});
}

/// The first item for which `equal(item, next)`.
template <tile_configuration Config = default_config, item_input In, detail::count_output Out,
          detail::relation_for<In> Equal = equal_to<>>
hipError_t adjacent_find(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                         Equal equal = Equal(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_adjacent_find<Config>(input, output, size, equal,
                                                {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, detail::count_output Out,
          detail::relation_for<In> Equal = equal_to<>>
hipError_t adjacent_find(In input, Out output, std::size_t size, Equal equal = Equal(), hipStream_t stream = nullptr,
                         bool debug_synchronous = false) {
  return detail::dispatch_adjacent_find<Config>(input, output, size, equal, {stream, debug_synchronous});
}

/// Where the keys first occur in a row.
template <tile_configuration Config = default_config, item_input In, item_input Keys, detail::count_output Out,
          class Equal = equal_to<>>
hipError_t search(void* scratch, std::size_t& scratch_bytes, In input, Keys keys, Out output, std::size_t size,
                  std::size_t keys_size, Equal equal = Equal(), hipStream_t stream = nullptr,
                  bool debug_synchronous = false) {
  return detail::dispatch_search<Config, detail::occurrence::first>(
      input, keys, output, size, keys_size, equal, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, item_input Keys, detail::count_output Out,
          class Equal = equal_to<>>
hipError_t search(In input, Keys keys, Out output, std::size_t size, std::size_t keys_size, Equal equal = Equal(),
                  hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_search<Config, detail::occurrence::first>(input, keys, output, size, keys_size, equal,
                                                                    {stream, debug_synchronous});
}

/// Where they last do.
template <tile_configuration Config = default_config, item_input In, item_input Keys, detail::count_output Out,
          class Equal = equal_to<>>
hipError_t find_end(void* scratch, std::size_t& scratch_bytes, In input, Keys keys, Out output, std::size_t size,
                    std::size_t keys_size, Equal equal = Equal(), hipStream_t stream = nullptr,
                    bool debug_synchronous = false) {
  return detail::dispatch_search<Config, detail::occurrence::last>(input, keys, output, size, keys_size, equal,
                                                                   {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input In, item_input Keys, detail::count_output Out,
          class Equal = equal_to<>>
hipError_t find_end(In input, Keys keys, Out output, std::size_t size, std::size_t keys_size, Equal equal = Equal(),
                    hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_search<Config, detail::occurrence::last>(input, keys, output, size, keys_size, equal,
                                                                   {stream, debug_synchronous});
}

/// Where `count` items in a row first equal `value[0]`, which the device reads.
template <reduce_configuration Config = default_config, item_input In, detail::count_output Out, item_input Value,
          class Equal = equal_to<>>
hipError_t search_n(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                    std::size_t count, Value value, Equal equal = Equal(), hipStream_t stream = nullptr,
                    bool debug_synchronous = false) {
  return detail::dispatch_search_n<Config>(input, output, size, count, value, equal,
                                           {scratch, scratch_bytes, stream, debug_synchronous});
}

template <reduce_configuration Config = default_config, item_input In, detail::count_output Out, item_input Value,
          class Equal = equal_to<>>
hipError_t search_n(In input, Out output, std::size_t size, std::size_t count, Value value, Equal equal = Equal(),
                    hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_search_n<Config>(input, output, size, count, value, equal, {stream, debug_synchronous});
}

}  // namespace lanewise
