#pragma once

// Stable sorts of the segments [begins[i], ends[i]) of an array of `size` items. Segments must not overlap; items
// outside them are not written. Otherwise as radix_sort.hpp.

#include <lanewise/device/detail/segmented_sort/job.hpp>

namespace lanewise {

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                     std::size_t size, std::size_t segments, Offsets begins, Offsets ends,
                                     unsigned begin_bit = 0, unsigned end_bit = key_bits<detail::value_t<Keys>>,
                                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                                 detail::segment_list<Offsets>{segments, begins, ends},
                                                 {sort_direction::ascending, begin_bit, end_bit},
                                                 {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys(Keys keys, KeysOut keys_output, std::size_t size, std::size_t segments,
                                     Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                     unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                                     bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                                 detail::segment_list<Offsets>{segments, begins, ends},
                                                 {sort_direction::ascending, begin_bit, end_bit},
                                                 {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                     std::size_t size, std::size_t segments, Offsets begins, Offsets ends,
                                     unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>,
                                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::absent_column{}, size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::ascending, begin_bit, end_bit}, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys(double_buffer<Key>& keys, std::size_t size, std::size_t segments, Offsets begins,
                                     Offsets ends, unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>,
                                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::absent_column{}, size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::ascending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                          std::size_t size, std::size_t segments, Offsets begins, Offsets ends,
                                          unsigned begin_bit = 0, unsigned end_bit = key_bits<detail::value_t<Keys>>,
                                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                                 detail::segment_list<Offsets>{segments, begins, ends},
                                                 {sort_direction::descending, begin_bit, end_bit},
                                                 {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys_desc(Keys keys, KeysOut keys_output, std::size_t size, std::size_t segments,
                                          Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                          unsigned end_bit = key_bits<detail::value_t<Keys>>,
                                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                                 detail::segment_list<Offsets>{segments, begins, ends},
                                                 {sort_direction::descending, begin_bit, end_bit},
                                                 {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                          std::size_t size, std::size_t segments, Offsets begins, Offsets ends,
                                          unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>,
                                          hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::absent_column{}, size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::descending, begin_bit, end_bit}, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::offset_input Offsets>
hipError_t segmented_radix_sort_keys_desc(double_buffer<Key>& keys, std::size_t size, std::size_t segments,
                                          Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                          unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                          bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::absent_column{}, size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::descending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut, detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                      Values values, ValuesOut values_output, std::size_t size, std::size_t segments,
                                      Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                      unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                                      bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::between(keys, keys_output), detail::between(values, values_output), size,
      detail::segment_list<Offsets>{segments, begins, ends}, {sort_direction::ascending, begin_bit, end_bit},
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut, detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output,
                                      std::size_t size, std::size_t segments, Offsets begins, Offsets ends,
                                      unsigned begin_bit = 0, unsigned end_bit = key_bits<detail::value_t<Keys>>,
                                      hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::between(keys, keys_output), detail::between(values, values_output), size,
      detail::segment_list<Offsets>{segments, begins, ends}, {sort_direction::ascending, begin_bit, end_bit},
      {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                      double_buffer<Value>& values, std::size_t size, std::size_t segments,
                                      Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                      unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                      bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::buffered(values), size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::ascending, begin_bit, end_bit}, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                                      std::size_t segments, Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                      unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                      bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::buffered(values), size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::ascending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut, detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                           Values values, ValuesOut values_output, std::size_t size,
                                           std::size_t segments, Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                           unsigned end_bit = key_bits<detail::value_t<Keys>>,
                                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::between(keys, keys_output), detail::between(values, values_output), size,
      detail::segment_list<Offsets>{segments, begins, ends}, {sort_direction::descending, begin_bit, end_bit},
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut, detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs_desc(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output,
                                           std::size_t size, std::size_t segments, Offsets begins, Offsets ends,
                                           unsigned begin_bit = 0, unsigned end_bit = key_bits<detail::value_t<Keys>>,
                                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::between(keys, keys_output), detail::between(values, values_output), size,
      detail::segment_list<Offsets>{segments, begins, ends}, {sort_direction::descending, begin_bit, end_bit},
      {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                           double_buffer<Value>& values, std::size_t size, std::size_t segments,
                                           Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                           unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                           bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::buffered(values), size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::descending, begin_bit, end_bit}, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          detail::offset_input Offsets>
hipError_t segmented_radix_sort_pairs_desc(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                                           std::size_t segments, Offsets begins, Offsets ends, unsigned begin_bit = 0,
                                           unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                           bool debug_synchronous = false) {
  return detail::dispatch_segmented_sort<Config>(
      detail::buffered(keys), detail::buffered(values), size, detail::segment_list<Offsets>{segments, begins, ends},
      {sort_direction::descending, begin_bit, end_bit}, {stream, debug_synchronous});
}

}  // namespace lanewise
