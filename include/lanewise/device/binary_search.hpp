#pragma once

// Searches of a sorted haystack, one for each needle. `output` may equal `needles`.

#include <lanewise/device/detail/find/bounds.hpp>

namespace lanewise {

/// How many items of the haystack go before each needle.
template <transform_configuration Config = default_config, item_input Haystack, item_input Needles,
          item_output<std::size_t> Out, class Compare = less<>>
hipError_t lower_bound(void* scratch, std::size_t& scratch_bytes, Haystack haystack, Needles needles, Out output,
                       std::size_t haystack_size, std::size_t needles_size, Compare compare = Compare(),
                       hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_bounds<Config, detail::bound::lower>(haystack, needles, output, haystack_size, needles_size,
                                                               compare,
                                                               {scratch, scratch_bytes, stream, debug_synchronous});
}

template <transform_configuration Config = default_config, item_input Haystack, item_input Needles,
          item_output<std::size_t> Out, class Compare = less<>>
hipError_t lower_bound(Haystack haystack, Needles needles, Out output, std::size_t haystack_size,
                       std::size_t needles_size, Compare compare = Compare(), hipStream_t stream = nullptr,
                       bool debug_synchronous = false) {
  return detail::dispatch_bounds<Config, detail::bound::lower>(haystack, needles, output, haystack_size, needles_size,
                                                               compare, {stream, debug_synchronous});
}

/// How many do not go after it.
template <transform_configuration Config = default_config, item_input Haystack, item_input Needles,
          item_output<std::size_t> Out, class Compare = less<>>
hipError_t upper_bound(void* scratch, std::size_t& scratch_bytes, Haystack haystack, Needles needles, Out output,
                       std::size_t haystack_size, std::size_t needles_size, Compare compare = Compare(),
                       hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_bounds<Config, detail::bound::upper>(haystack, needles, output, haystack_size, needles_size,
                                                               compare,
                                                               {scratch, scratch_bytes, stream, debug_synchronous});
}

template <transform_configuration Config = default_config, item_input Haystack, item_input Needles,
          item_output<std::size_t> Out, class Compare = less<>>
hipError_t upper_bound(Haystack haystack, Needles needles, Out output, std::size_t haystack_size,
                       std::size_t needles_size, Compare compare = Compare(), hipStream_t stream = nullptr,
                       bool debug_synchronous = false) {
  return detail::dispatch_bounds<Config, detail::bound::upper>(haystack, needles, output, haystack_size, needles_size,
                                                               compare, {stream, debug_synchronous});
}

/// Whether any is equivalent to it.
template <transform_configuration Config = default_config, item_input Haystack, item_input Needles,
          item_output<bool> Out, class Compare = less<>>
hipError_t binary_search(void* scratch, std::size_t& scratch_bytes, Haystack haystack, Needles needles, Out output,
                         std::size_t haystack_size, std::size_t needles_size, Compare compare = Compare(),
                         hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_bounds<Config, detail::bound::present>(haystack, needles, output, haystack_size, needles_size,
                                                                 compare,
                                                                 {scratch, scratch_bytes, stream, debug_synchronous});
}

template <transform_configuration Config = default_config, item_input Haystack, item_input Needles,
          item_output<bool> Out, class Compare = less<>>
hipError_t binary_search(Haystack haystack, Needles needles, Out output, std::size_t haystack_size,
                         std::size_t needles_size, Compare compare = Compare(), hipStream_t stream = nullptr,
                         bool debug_synchronous = false) {
  return detail::dispatch_bounds<Config, detail::bound::present>(haystack, needles, output, haystack_size, needles_size,
                                                                 compare, {stream, debug_synchronous});
}

}  // namespace lanewise
