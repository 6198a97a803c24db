#pragma once

// Selection by rank, with a comparison. A rank counts from 0, and must be below the size unless that is 0.

#include <lanewise/device/detail/merge/rank.hpp>

namespace lanewise {

/// Puts at `nth` the key that a sort would, with none that goes after it before it, and none that goes before it after
/// it.
template <tile_configuration Config = default_config, detail::readable Keys,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
  requires detail::output_for<Keys, Keys>
hipError_t nth_element(void* scratch, std::size_t& scratch_bytes, Keys keys, std::size_t nth, std::size_t size,
                       Compare compare = Compare(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys, nth, detail::ordered_part::only_the_rank, size, size, compare,
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
  requires detail::output_for<Keys, Keys>
hipError_t nth_element(Keys keys, std::size_t nth, std::size_t size, Compare compare = Compare(),
                       hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys, nth, detail::ordered_part::only_the_rank, size, size, compare,
                                       {stream, debug_synchronous});
}

/// The same, from one array to another.
template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t nth_element(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t nth,
                       std::size_t size, Compare compare = Compare(), hipStream_t stream = nullptr,
                       bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys_output, nth, detail::ordered_part::only_the_rank, size, size, compare,
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t nth_element(Keys keys, KeysOut keys_output, std::size_t nth, std::size_t size, Compare compare = Compare(),
                       hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys_output, nth, detail::ordered_part::only_the_rank, size, size, compare,
                                       {stream, debug_synchronous});
}

/// Puts at 0 to `middle`, inclusive, the keys that a sort would. The others follow in no promised order.
template <tile_configuration Config = default_config, detail::readable Keys,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
  requires detail::output_for<Keys, Keys>
hipError_t partial_sort(void* scratch, std::size_t& scratch_bytes, Keys keys, std::size_t middle, std::size_t size,
                        Compare compare = Compare(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys, middle, detail::ordered_part::up_to_the_rank, size, size, compare,
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
  requires detail::output_for<Keys, Keys>
hipError_t partial_sort(Keys keys, std::size_t middle, std::size_t size, Compare compare = Compare(),
                        hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys, middle, detail::ordered_part::up_to_the_rank, size, size, compare,
                                       {stream, debug_synchronous});
}

/// Writes only those `middle + 1` keys.
template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t partial_sort_copy(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                             std::size_t middle, std::size_t size, Compare compare = Compare(),
                             hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys_output, middle, detail::ordered_part::up_to_the_rank, middle + 1,
                                       size, compare, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          comparison<detail::value_t<Keys>> Compare = less<detail::value_t<Keys>>>
hipError_t partial_sort_copy(Keys keys, KeysOut keys_output, std::size_t middle, std::size_t size,
                             Compare compare = Compare(), hipStream_t stream = nullptr,
                             bool debug_synchronous = false) {
  return detail::dispatch_rank<Config>(keys, keys_output, middle, detail::ordered_part::up_to_the_rank, middle + 1,
                                       size, compare, {stream, debug_synchronous});
}

}  // namespace lanewise
