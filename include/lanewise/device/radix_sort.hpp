#pragma once

// Stable sorts by bits [begin_bit, end_bit) of the keys' order-preserving encoding. An output may equal its input. A
// double buffer needs little scratch; its `current()` holds the result, and its other array is overwritten. As with
// scans, each call has a form that takes scratch and a short form.

#include <lanewise/device/detail/sort/job.hpp>

namespace lanewise {

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut>
hipError_t radix_sort_keys(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t size,
                           unsigned begin_bit = 0, unsigned end_bit = key_bits<detail::value_t<Keys>>,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                       {sort_direction::ascending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut>
hipError_t radix_sort_keys(Keys keys, KeysOut keys_output, std::size_t size, unsigned begin_bit = 0,
                           unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                           bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                       {sort_direction::ascending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key>
hipError_t radix_sort_keys(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys, std::size_t size,
                           unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                           bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::absent_column{}, size,
                                       {sort_direction::ascending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key>
hipError_t radix_sort_keys(double_buffer<Key>& keys, std::size_t size, unsigned begin_bit = 0,
                           unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                           bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::absent_column{}, size,
                                       {sort_direction::ascending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut>
hipError_t radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                std::size_t size, unsigned begin_bit = 0,
                                unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                       {sort_direction::descending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut>
hipError_t radix_sort_keys_desc(Keys keys, KeysOut keys_output, std::size_t size, unsigned begin_bit = 0,
                                unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::absent_column{}, size,
                                       {sort_direction::descending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key>
hipError_t radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys, std::size_t size,
                                unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::absent_column{}, size,
                                       {sort_direction::descending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key>
hipError_t radix_sort_keys_desc(double_buffer<Key>& keys, std::size_t size, unsigned begin_bit = 0,
                                unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::absent_column{}, size,
                                       {sort_direction::descending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut>
hipError_t radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, Values values,
                            ValuesOut values_output, std::size_t size, unsigned begin_bit = 0,
                            unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                            bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::between(values, values_output), size,
                                       {sort_direction::ascending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut>
hipError_t radix_sort_pairs(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output, std::size_t size,
                            unsigned begin_bit = 0, unsigned end_bit = key_bits<detail::value_t<Keys>>,
                            hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::between(values, values_output), size,
                                       {sort_direction::ascending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value>
hipError_t radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                            double_buffer<Value>& values, std::size_t size, unsigned begin_bit = 0,
                            unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                            bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::buffered(values), size,
                                       {sort_direction::ascending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value>
hipError_t radix_sort_pairs(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                            unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                            bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::buffered(values), size,
                                       {sort_direction::ascending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut>
hipError_t radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                 Values values, ValuesOut values_output, std::size_t size, unsigned begin_bit = 0,
                                 unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::between(values, values_output), size,
                                       {sort_direction::descending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut>
hipError_t radix_sort_pairs_desc(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output,
                                 std::size_t size, unsigned begin_bit = 0,
                                 unsigned end_bit = key_bits<detail::value_t<Keys>>, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::between(keys, keys_output), detail::between(values, values_output), size,
                                       {sort_direction::descending, begin_bit, end_bit}, {stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value>
hipError_t radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                 double_buffer<Value>& values, std::size_t size, unsigned begin_bit = 0,
                                 unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::buffered(values), size,
                                       {sort_direction::descending, begin_bit, end_bit},
                                       {scratch, scratch_bytes, stream, debug_synchronous});
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value>
hipError_t radix_sort_pairs_desc(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                                 unsigned begin_bit = 0, unsigned end_bit = key_bits<Key>, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::dispatch_sort<Config>(detail::buffered(keys), detail::buffered(values), size,
                                       {sort_direction::descending, begin_bit, end_bit}, {stream, debug_synchronous});
}

}  // namespace lanewise
