#pragma once

// Stable merges of two sorted inputs: of equivalent keys, the first input's come first. No output may overlap an input.

#include <lanewise/device/detail/merge/job.hpp>

namespace lanewise {

template <tile_configuration Config = default_config, detail::readable A, detail::readable B, detail::output_for<A> Out,
          comparison<detail::value_t<A>> Compare = less<detail::value_t<A>>>
  requires std::same_as<detail::value_t<A>, detail::value_t<B>>
hipError_t merge(void* scratch, std::size_t& scratch_bytes, A a, B b, Out output, std::size_t a_size,
                 std::size_t b_size, Compare compare = Compare(), hipStream_t stream = nullptr,
                 bool debug_synchronous = false) {
  return detail::dispatch_merge<Config>(detail::keys_alone(a), detail::keys_alone(b), detail::keys_alone(output),
                                        a_size, b_size, compare, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable A, detail::readable B, detail::output_for<A> Out,
          comparison<detail::value_t<A>> Compare = less<detail::value_t<A>>>
  requires std::same_as<detail::value_t<A>, detail::value_t<B>>
hipError_t merge(A a, B b, Out output, std::size_t a_size, std::size_t b_size, Compare compare = Compare(),
                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_merge<Config>(detail::keys_alone(a), detail::keys_alone(b), detail::keys_alone(output),
                                        a_size, b_size, compare, {stream, debug_synchronous});
}

/// Each value goes with its key.
template <tile_configuration Config = default_config, detail::readable A, detail::readable B, detail::output_for<A> Out,
          detail::readable AValues, detail::readable BValues, detail::output_for<AValues> ValuesOut,
          comparison<detail::value_t<A>> Compare = less<detail::value_t<A>>>
  requires std::same_as<detail::value_t<A>, detail::value_t<B>> &&
           std::same_as<detail::value_t<AValues>, detail::value_t<BValues>>
hipError_t merge(void* scratch, std::size_t& scratch_bytes, A a, B b, Out output, AValues a_values, BValues b_values,
                 ValuesOut values_output, std::size_t a_size, std::size_t b_size, Compare compare = Compare(),
                 hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_merge<Config>(detail::with_values(a, a_values), detail::with_values(b, b_values),
                                        detail::with_values(output, values_output), a_size, b_size, compare,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable A, detail::readable B, detail::output_for<A> Out,
          detail::readable AValues, detail::readable BValues, detail::output_for<AValues> ValuesOut,
          comparison<detail::value_t<A>> Compare = less<detail::value_t<A>>>
  requires std::same_as<detail::value_t<A>, detail::value_t<B>> &&
           std::same_as<detail::value_t<AValues>, detail::value_t<BValues>>
hipError_t merge(A a, B b, Out output, AValues a_values, BValues b_values, ValuesOut values_output, std::size_t a_size,
                 std::size_t b_size, Compare compare = Compare(), hipStream_t stream = nullptr,
                 bool debug_synchronous = false) {
  return detail::dispatch_merge<Config>(detail::with_values(a, a_values), detail::with_values(b, b_values),
                                        detail::with_values(output, values_output), a_size, b_size, compare,
                                        {stream, debug_synchronous});
}

}  // namespace lanewise
