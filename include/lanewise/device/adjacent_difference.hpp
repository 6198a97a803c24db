#pragma once

// Differences of neighbouring items. `output` may equal `input` in every call; the `_inplace` names are rocPRIM's.

#include <lanewise/device/detail/difference/job.hpp>

namespace lanewise {

/// output[i] = op(input[i], input[i - 1]), and the first item is copied.
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                               Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::before>(input, output, size, op,
                                                                   {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference(In input, Out output, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                               bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::before>(input, output, size, op,
                                                                   {stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Values, class Op = minus<>>
hipError_t adjacent_difference_inplace(void* scratch, std::size_t& scratch_bytes, Values values, std::size_t size,
                                       Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::before>(values, values, size, op,
                                                                   {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Values, class Op = minus<>>
hipError_t adjacent_difference_inplace(Values values, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                       bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::before>(values, values, size, op,
                                                                   {stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference_inplace(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                       std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                       bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::before>(input, output, size, op,
                                                                   {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference_inplace(In input, Out output, std::size_t size, Op op = Op(),
                                       hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::before>(input, output, size, op,
                                                                   {stream, debug_synchronous});
}

/// output[i] = op(input[i], input[i + 1]), and the last item is copied.
template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference_right(void* scratch, std::size_t& scratch_bytes, In input, Out output, std::size_t size,
                                     Op op = Op(), hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::after>(input, output, size, op,
                                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference_right(In input, Out output, std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                     bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::after>(input, output, size, op, {stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Values, class Op = minus<>>
hipError_t adjacent_difference_right_inplace(void* scratch, std::size_t& scratch_bytes, Values values, std::size_t size,
                                             Op op = Op(), hipStream_t stream = nullptr,
                                             bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::after>(values, values, size, op,
                                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Values, class Op = minus<>>
hipError_t adjacent_difference_right_inplace(Values values, std::size_t size, Op op = Op(),
                                             hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::after>(values, values, size, op,
                                                                  {stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference_right_inplace(void* scratch, std::size_t& scratch_bytes, In input, Out output,
                                             std::size_t size, Op op = Op(), hipStream_t stream = nullptr,
                                             bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::after>(input, output, size, op,
                                                                  {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable In, detail::random_access Out,
          class Op = minus<>>
hipError_t adjacent_difference_right_inplace(In input, Out output, std::size_t size, Op op = Op(),
                                             hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_difference<Config, detail::side::after>(input, output, size, op, {stream, debug_synchronous});
}

}  // namespace lanewise
