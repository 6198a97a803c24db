#pragma once

// Stable sorts by a comparison. An output may equal its input.

#include <lanewise/device/detail/merge/sort.hpp>

namespace lanewise {

template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t merge_sort(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t size,
                      Compare compare = Compare(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_merge_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size, compare,
                                             {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t merge_sort(Keys keys, KeysOut keys_output, std::size_t size, Compare compare = Compare(),
                      hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_merge_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size, compare,
                                             {stream, debug_synchronous});
}

/// Each value goes with its key.
template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t merge_sort(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, Values values,
                      ValuesOut values_output, std::size_t size, Compare compare = Compare(),
                      hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_merge_sort<Config>(detail::between(keys, keys_output), detail::between(values, values_output),
                                             size, compare, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t merge_sort(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output, std::size_t size,
                      Compare compare = Compare(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_merge_sort<Config>(detail::between(keys, keys_output), detail::between(values, values_output),
                                             size, compare, {stream, debug_synchronous});
}

}  // namespace lanewise
