#pragma once

// The sorts of radix_sort.hpp for keys that are structs. A decomposer gives the fields that count. A bit range counts
// from the lowest bit of the last field.

#include <lanewise/device/detail/sort/decomposed.hpp>
#include <lanewise/device/radix_sort.hpp>

namespace lanewise {

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t size,
                           Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_keys<Config>(scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
                                           detail::decomposed_output<Decomposer, Keys>(keys_output), size, begin_bit,
                                           end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys(Keys keys, KeysOut keys_output, std::size_t size, Decomposer /*decomposer*/,
                           unsigned begin_bit, unsigned end_bit, hipStream_t stream = nullptr,
                           bool debug_synchronous = false) {
  return lanewise::radix_sort_keys<Config>(detail::decomposed_input<Decomposer>(keys),
                                           detail::decomposed_output<Decomposer, Keys>(keys_output), size, begin_bit,
                                           end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t size,
                           Decomposer /*decomposer*/, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_keys<Config>(scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
                                           detail::decomposed_output<Decomposer, Keys>(keys_output), size, 0,
                                           key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream,
                                           debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys(Keys keys, KeysOut keys_output, std::size_t size, Decomposer /*decomposer*/,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_keys<Config>(
      detail::decomposed_input<Decomposer>(keys), detail::decomposed_output<Decomposer, Keys>(keys_output), size, 0,
      key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys, std::size_t size,
                           Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys<Config>(scratch, scratch_bytes, seen, size, begin_bit, end_bit, stream,
                                             debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys(double_buffer<Key>& keys, std::size_t size, Decomposer /*decomposer*/, unsigned begin_bit,
                           unsigned end_bit, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys<Config>(seen, size, begin_bit, end_bit, stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys, std::size_t size,
                           Decomposer /*decomposer*/, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys<Config>(scratch, scratch_bytes, seen, size, 0,
                                             key_bits<detail::decomposed_key<Key, Decomposer>>, stream,
                                             debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys(double_buffer<Key>& keys, std::size_t size, Decomposer /*decomposer*/,
                           hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys<Config>(seen, size, 0, key_bits<detail::decomposed_key<Key, Decomposer>>, stream,
                                             debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                std::size_t size, Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_keys_desc<Config>(scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
                                                detail::decomposed_output<Decomposer, Keys>(keys_output), size,
                                                begin_bit, end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys_desc(Keys keys, KeysOut keys_output, std::size_t size, Decomposer /*decomposer*/,
                                unsigned begin_bit, unsigned end_bit, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return lanewise::radix_sort_keys_desc<Config>(detail::decomposed_input<Decomposer>(keys),
                                                detail::decomposed_output<Decomposer, Keys>(keys_output), size,
                                                begin_bit, end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                std::size_t size, Decomposer /*decomposer*/, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return lanewise::radix_sort_keys_desc<Config>(scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
                                                detail::decomposed_output<Decomposer, Keys>(keys_output), size, 0,
                                                key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>,
                                                stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_keys_desc(Keys keys, KeysOut keys_output, std::size_t size, Decomposer /*decomposer*/,
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_keys_desc<Config>(
      detail::decomposed_input<Decomposer>(keys), detail::decomposed_output<Decomposer, Keys>(keys_output), size, 0,
      key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys, std::size_t size,
                                Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys_desc<Config>(scratch, scratch_bytes, seen, size, begin_bit, end_bit, stream,
                                                  debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys_desc(double_buffer<Key>& keys, std::size_t size, Decomposer /*decomposer*/,
                                unsigned begin_bit, unsigned end_bit, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys_desc<Config>(seen, size, begin_bit, end_bit, stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys, std::size_t size,
                                Decomposer /*decomposer*/, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys_desc<Config>(scratch, scratch_bytes, seen, size, 0,
                                                  key_bits<detail::decomposed_key<Key, Decomposer>>, stream,
                                                  debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, key_decomposer<Key> Decomposer>
hipError_t radix_sort_keys_desc(double_buffer<Key>& keys, std::size_t size, Decomposer /*decomposer*/,
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_keys_desc<Config>(seen, size, 0, key_bits<detail::decomposed_key<Key, Decomposer>>,
                                                  stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, Values values,
                            ValuesOut values_output, std::size_t size, Decomposer /*decomposer*/, unsigned begin_bit,
                            unsigned end_bit, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs<Config>(scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
                                            detail::decomposed_output<Decomposer, Keys>(keys_output), values,
                                            values_output, size, begin_bit, end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output, std::size_t size,
                            Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                            hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs<Config>(detail::decomposed_input<Decomposer>(keys),
                                            detail::decomposed_output<Decomposer, Keys>(keys_output), values,
                                            values_output, size, begin_bit, end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, Values values,
                            ValuesOut values_output, std::size_t size, Decomposer /*decomposer*/,
                            hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs<Config>(
      scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
      detail::decomposed_output<Decomposer, Keys>(keys_output), values, values_output, size, 0,
      key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output, std::size_t size,
                            Decomposer /*decomposer*/, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs<Config>(
      detail::decomposed_input<Decomposer>(keys), detail::decomposed_output<Decomposer, Keys>(keys_output), values,
      values_output, size, 0, key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream,
      debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                            double_buffer<Value>& values, std::size_t size, Decomposer /*decomposer*/,
                            unsigned begin_bit, unsigned end_bit, hipStream_t stream = nullptr,
                            bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs<Config>(scratch, scratch_bytes, seen, values, size, begin_bit, end_bit, stream,
                                              debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                            Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                            hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs<Config>(seen, values, size, begin_bit, end_bit, stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                            double_buffer<Value>& values, std::size_t size, Decomposer /*decomposer*/,
                            hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs<Config>(scratch, scratch_bytes, seen, values, size, 0,
                                              key_bits<detail::decomposed_key<Key, Decomposer>>, stream,
                                              debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                            Decomposer /*decomposer*/, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs<Config>(seen, values, size, 0, key_bits<detail::decomposed_key<Key, Decomposer>>,
                                              stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                 Values values, ValuesOut values_output, std::size_t size, Decomposer /*decomposer*/,
                                 unsigned begin_bit, unsigned end_bit, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs_desc<Config>(scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
                                                 detail::decomposed_output<Decomposer, Keys>(keys_output), values,
                                                 values_output, size, begin_bit, end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs_desc(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output,
                                 std::size_t size, Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs_desc<Config>(detail::decomposed_input<Decomposer>(keys),
                                                 detail::decomposed_output<Decomposer, Keys>(keys_output), values,
                                                 values_output, size, begin_bit, end_bit, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                 Values values, ValuesOut values_output, std::size_t size, Decomposer /*decomposer*/,
                                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs_desc<Config>(
      scratch, scratch_bytes, detail::decomposed_input<Decomposer>(keys),
      detail::decomposed_output<Decomposer, Keys>(keys_output), values, values_output, size, 0,
      key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream, debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::readable Keys, detail::output_for<Keys> KeysOut,
          detail::readable Values, detail::output_for<Values> ValuesOut,
          key_decomposer<detail::value_t<Keys>> Decomposer>
hipError_t radix_sort_pairs_desc(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output,
                                 std::size_t size, Decomposer /*decomposer*/, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return lanewise::radix_sort_pairs_desc<Config>(
      detail::decomposed_input<Decomposer>(keys), detail::decomposed_output<Decomposer, Keys>(keys_output), values,
      values_output, size, 0, key_bits<detail::decomposed_key<detail::value_t<Keys>, Decomposer>>, stream,
      debug_synchronous);
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                 double_buffer<Value>& values, std::size_t size, Decomposer /*decomposer*/,
                                 unsigned begin_bit, unsigned end_bit, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs_desc<Config>(scratch, scratch_bytes, seen, values, size, begin_bit, end_bit,
                                                   stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs_desc(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                                 Decomposer /*decomposer*/, unsigned begin_bit, unsigned end_bit,
                                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs_desc<Config>(seen, values, size, begin_bit, end_bit, stream, debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs_desc(void* scratch, std::size_t& scratch_bytes, double_buffer<Key>& keys,
                                 double_buffer<Value>& values, std::size_t size, Decomposer /*decomposer*/,
                                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs_desc<Config>(scratch, scratch_bytes, seen, values, size, 0,
                                                   key_bits<detail::decomposed_key<Key, Decomposer>>, stream,
                                                   debug_synchronous);
  });
}

template <radix_sort_configuration Config = default_config, detail::object Key, detail::object Value,
          key_decomposer<Key> Decomposer>
hipError_t radix_sort_pairs_desc(double_buffer<Key>& keys, double_buffer<Value>& values, std::size_t size,
                                 Decomposer /*decomposer*/, hipStream_t stream = nullptr,
                                 bool debug_synchronous = false) {
  return detail::with_decomposed_buffer<Decomposer>(keys, [&](auto& seen) {
    return lanewise::radix_sort_pairs_desc<Config>(
        seen, values, size, 0, key_bits<detail::decomposed_key<Key, Decomposer>>, stream, debug_synchronous);
  });
}

}  // namespace lanewise
