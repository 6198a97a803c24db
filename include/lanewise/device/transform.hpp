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
                                            size, detail::apply_to_fields<Function>{function},
                                            {stream, debug_synchronous});
}

/// output[i] = function(get<0>(inputs)[i], get<1>(inputs)[i], ...). `output` may equal any input.
template <transform_configuration Config = default_config, detail::readable... Ins, detail::random_access Out,
          detail::transforms<Out, Ins...> Function>
hipError_t transform(tuple<Ins...> inputs, Out output, std::size_t size, Function function,
                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_transform<Config>(lanewise::make_zip_iterator(inputs), output, size,
                                            detail::apply_to_fields<Function>{function}, {stream, debug_synchronous});
}

/// Calls `function(input[i])` once for each i, in no promised order. The function may change its item.
template <transform_configuration Config = default_config, detail::readable In, class Function>
  requires std::is_copy_constructible_v<Function>
hipError_t for_each(In input, std::size_t size, Function function, hipStream_t stream = nullptr,
                    bool debug_synchronous = false) {
  return detail::dispatch<Config>(detail::for_each_job<In, Function>{input, function, size},
                                  {stream, debug_synchronous});
}

}  // namespace lanewise
