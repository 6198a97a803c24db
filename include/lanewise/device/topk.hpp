#pragma once

// The k smallest keys or, if Descending, the k largest, in the order of a radix sort. Of equal keys, those with the
// lowest indices are taken. They come in the order of the input or, if Ordered, sorted. No output may overlap an input.
// So every call is deterministic and stable, whatever rocPRIM's parameters of those names say.

#include <lanewise/device/detail/sort/decomposed.hpp>
#include <lanewise/device/detail/topk/job.hpp>

namespace lanewise {

/// Writes k keys, or all if there are fewer.
template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t topk(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t size,
                std::size_t k, Decomposer /*decomposer*/ = {}, hipStream_t stream = nullptr,
                bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::keys_alone(detail::decomposed_input<Decomposer>(keys)),
      detail::keys_alone(detail::decomposed_output<Decomposer, Keys>(keys_output)), size, detail::whole_array{size}, k,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t topk(Keys keys, KeysOut keys_output, std::size_t size, std::size_t k, Decomposer /*decomposer*/ = {},
                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::keys_alone(detail::decomposed_input<Decomposer>(keys)),
      detail::keys_alone(detail::decomposed_output<Decomposer, Keys>(keys_output)), size, detail::whole_array{size}, k,
      {stream, debug_synchronous});
}

/// Each value goes with its key.
template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut, detail::readable Values,
          detail::output_for<Values> ValuesOut>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t topk_pairs(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, Values values,
                      ValuesOut values_output, std::size_t size, std::size_t k, Decomposer /*decomposer*/ = {},
                      hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::with_values(detail::decomposed_input<Decomposer>(keys), values),
      detail::with_values(detail::decomposed_output<Decomposer, Keys>(keys_output), values_output), size,
      detail::whole_array{size}, k, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut, detail::readable Values,
          detail::output_for<Values> ValuesOut>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t topk_pairs(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output, std::size_t size,
                      std::size_t k, Decomposer /*decomposer*/ = {}, hipStream_t stream = nullptr,
                      bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::with_values(detail::decomposed_input<Decomposer>(keys), values),
      detail::with_values(detail::decomposed_output<Decomposer, Keys>(keys_output), values_output), size,
      detail::whole_array{size}, k, {stream, debug_synchronous});
}

/// The same for each segment [begins[i], ends[i]) of `size` keys. Segments must not overlap. Segment i's results begin
/// at `i * k`, and a shorter segment leaves the rest of its k places unwritten.
template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut, detail::offset_input Offsets>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t segmented_topk(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output, std::size_t size,
                          std::size_t k, std::size_t segments, Offsets begins, Offsets ends,
                          Decomposer /*decomposer*/ = {}, hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::keys_alone(detail::decomposed_input<Decomposer>(keys)),
      detail::keys_alone(detail::decomposed_output<Decomposer, Keys>(keys_output)), size,
      detail::segment_list<Offsets>{segments, begins, ends, size}, k,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut, detail::offset_input Offsets>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t segmented_topk(Keys keys, KeysOut keys_output, std::size_t size, std::size_t k, std::size_t segments,
                          Offsets begins, Offsets ends, Decomposer /*decomposer*/ = {}, hipStream_t stream = nullptr,
                          bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::keys_alone(detail::decomposed_input<Decomposer>(keys)),
      detail::keys_alone(detail::decomposed_output<Decomposer, Keys>(keys_output)), size,
      detail::segment_list<Offsets>{segments, begins, ends, size}, k, {stream, debug_synchronous});
}

/// Each value goes with its key.
template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut, detail::readable Values,
          detail::output_for<Values> ValuesOut, detail::offset_input Offsets>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t segmented_topk_pairs(void* scratch, std::size_t& scratch_bytes, Keys keys, KeysOut keys_output,
                                Values values, ValuesOut values_output, std::size_t size, std::size_t k,
                                std::size_t segments, Offsets begins, Offsets ends, Decomposer /*decomposer*/ = {},
                                hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::with_values(detail::decomposed_input<Decomposer>(keys), values),
      detail::with_values(detail::decomposed_output<Decomposer, Keys>(keys_output), values_output), size,
      detail::segment_list<Offsets>{segments, begins, ends, size}, k,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, bool Descending = false, bool Ordered = false,
          bool Deterministic = false, bool Stable = false, class Decomposer = identity_decomposer,
          detail::readable Keys, detail::output_for<Keys> KeysOut, detail::readable Values,
          detail::output_for<Values> ValuesOut, detail::offset_input Offsets>
  requires detail::decomposer_or_identity<Decomposer, detail::value_t<Keys>>
hipError_t segmented_topk_pairs(Keys keys, KeysOut keys_output, Values values, ValuesOut values_output,
                                std::size_t size, std::size_t k, std::size_t segments, Offsets begins, Offsets ends,
                                Decomposer /*decomposer*/ = {}, hipStream_t stream = nullptr,
                                bool debug_synchronous = false) {
  return detail::dispatch_topk<Config, Descending, Ordered>(
      detail::with_values(detail::decomposed_input<Decomposer>(keys), values),
      detail::with_values(detail::decomposed_output<Decomposer, Keys>(keys_output), values_output), size,
      detail::segment_list<Offsets>{segments, begins, ends, size}, k, {stream, debug_synchronous});
}

}  // namespace lanewise
