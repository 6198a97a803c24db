#pragma once

// Device-wide selection. Every call is stable, writes how many items it kept to `count[0]`, and works in place. As with
// scans, each has a form that takes scratch and a short form.

#include <lanewise/device/detail/split/job.hpp>

namespace lanewise {

/// Keeps the items whose flag is set.
template <select_configuration Config = default_config, detail::readable In, detail::flag_input Flags,
          detail::output_for<In> Out, detail::count_output Count>
hipError_t select(void* scratch, std::size_t& scratch_bytes, In input, Flags flags, Out output, Count count,
                  std::size_t size, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_flags<Flags>{flags}, detail::no_values{},
                                        lanewise::make_tuple(output), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::flag_input Flags,
          detail::output_for<In> Out, detail::count_output Count>
hipError_t select(In input, Flags flags, Out output, Count count, std::size_t size, hipStream_t stream = nullptr,
                  bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_flags<Flags>{flags}, detail::no_values{},
                                        lanewise::make_tuple(output), count, size, {stream, debug_synchronous});
}

/// Keeps the items for which `predicate` holds.
template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Count, detail::predicate_for<In> Predicate>
hipError_t select(void* scratch, std::size_t& scratch_bytes, In input, Out output, Count count, std::size_t size,
                  Predicate predicate, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_predicates<Predicate>{{predicate}}, detail::no_values{},
                                        lanewise::make_tuple(output), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Count, detail::predicate_for<In> Predicate>
hipError_t select(In input, Out output, Count count, std::size_t size, Predicate predicate,
                  hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_predicates<Predicate>{{predicate}}, detail::no_values{},
                                        lanewise::make_tuple(output), count, size, {stream, debug_synchronous});
}

/// Keeps the items for whose flag `predicate` holds.
template <select_configuration Config = default_config, detail::readable In, item_input Flags,
          detail::output_for<In> Out, detail::count_output Count, detail::predicate_for<Flags> Predicate>
hipError_t select(void* scratch, std::size_t& scratch_bytes, In input, Flags flags, Out output, Count count,
                  std::size_t size, Predicate predicate, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_tested_flags<Flags, Predicate>{flags, predicate},
                                        detail::no_values{}, lanewise::make_tuple(output), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, item_input Flags,
          detail::output_for<In> Out, detail::count_output Count, detail::predicate_for<Flags> Predicate>
hipError_t select(In input, Flags flags, Out output, Count count, std::size_t size, Predicate predicate,
                  hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_tested_flags<Flags, Predicate>{flags, predicate},
                                        detail::no_values{}, lanewise::make_tuple(output), count, size,
                                        {stream, debug_synchronous});
}

/// Keeps the first item of each run: it drops an item if `equal(previous, item)`.
template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Count, detail::relation_for<In> Equal = equal_to<detail::value_t<In>>>
hipError_t unique(void* scratch, std::size_t& scratch_bytes, In input, Out output, Count count, std::size_t size,
                  Equal equal = Equal(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_run_heads<Equal>{equal}, detail::no_values{},
                                        lanewise::make_tuple(output), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Count, detail::relation_for<In> Equal = equal_to<detail::value_t<In>>>
hipError_t unique(In input, Out output, Count count, std::size_t size, Equal equal = Equal(),
                  hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_run_heads<Equal>{equal}, detail::no_values{},
                                        lanewise::make_tuple(output), count, size, {stream, debug_synchronous});
}

/// As `unique` on the keys; each value goes with its key.
template <select_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::output_for<Keys> KeysOut, detail::output_for<Values> ValuesOut, detail::count_output Count,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>>
hipError_t unique_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values, KeysOut keys_output,
                         ValuesOut values_output, Count count, std::size_t size, Equal equal = Equal(),
                         hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(
      keys, detail::by_run_heads<Equal>{equal}, detail::carried_values<Values, ValuesOut>{values, values_output},
      lanewise::make_tuple(keys_output), count, size, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::output_for<Keys> KeysOut, detail::output_for<Values> ValuesOut, detail::count_output Count,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>>
hipError_t unique_by_key(Keys keys, Values values, KeysOut keys_output, ValuesOut values_output, Count count,
                         std::size_t size, Equal equal = Equal(), hipStream_t stream = nullptr,
                         bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(keys, detail::by_run_heads<Equal>{equal},
                                        detail::carried_values<Values, ValuesOut>{values, values_output},
                                        lanewise::make_tuple(keys_output), count, size, {stream, debug_synchronous});
}

}  // namespace lanewise
