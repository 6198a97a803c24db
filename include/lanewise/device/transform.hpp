#pragma once

#include <lanewise/device/detail/transform/job.hpp>

namespace lanewise {

/// output[i] = function(input[i]). `output` may equal `input`.
template <transform_configuration Config = default_config, detail::readable In, detail::random_access Out,
          detail::transforms<Out, In> Function>
hipError_t transform(In input, Out output, std::size_t size, Function function, hipStream_t stream = nullptr,
                     bool debug_synchronous = false) {
  return detail::dispatch_transform<Config>(input, output, size, function, {stream, debug_synchronous});
}

/// output[i] = function(first[i], second[i]). `output` may equal either input.
template <transform_configuration Config = default_config, detail::readable First, detail::readable Second,
          detail::random_access Out, detail::transforms<Out, First, Second> Function>
hipError_t transform(First first, Second second, Out output, std::size_t size, Function function,
                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_transform<Config>(lanewise::make_zip_iterator(lanewise::make_tuple(first, second)), output,
                                            size, detail::apply_to_pair<Function>{function},
                                            {stream, debug_synchronous});
}

}  // namespace lanewise
