#pragma once

// Many copies in one call, whose sources, destinations and sizes the device reads. No destination may overlap another,
// or any source.

#include <lanewise/device/detail/segments/batch_copy.hpp>

namespace lanewise {

/// Copies `sizes[i]` bytes from the pointer `sources[i]` to the pointer `destinations[i]`.
template <tile_configuration Config = default_config, item_input Sources, item_input Destinations,
          detail::offset_input Sizes>
  requires std::is_pointer_v<detail::value_t<Sources>> && std::is_pointer_v<detail::value_t<Destinations>>
hipError_t batch_memcpy(void* scratch, std::size_t& scratch_bytes, Sources sources, Destinations destinations,
                        Sizes sizes, std::size_t copies, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_batch<Config, detail::byte_batch>(sources, destinations, sizes, copies,
                                                            {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input Sources, item_input Destinations,
          detail::offset_input Sizes>
  requires std::is_pointer_v<detail::value_t<Sources>> && std::is_pointer_v<detail::value_t<Destinations>>
hipError_t batch_memcpy(Sources sources, Destinations destinations, Sizes sizes, std::size_t copies,
                        hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_batch<Config, detail::byte_batch>(sources, destinations, sizes, copies,
                                                            {stream, debug_synchronous});
}

/// Copies `sizes[i]` items from the iterator `sources[i]` to the iterator `destinations[i]`.
template <tile_configuration Config = default_config, item_input Sources, item_input Destinations,
          detail::offset_input Sizes>
  requires detail::readable<detail::value_t<Sources>> &&
           detail::output_for<detail::value_t<Destinations>, detail::value_t<Sources>>
hipError_t batch_copy(void* scratch, std::size_t& scratch_bytes, Sources sources, Destinations destinations,
                      Sizes sizes, std::size_t copies, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_batch<Config, detail::item_batch>(sources, destinations, sizes, copies,
                                                            {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, item_input Sources, item_input Destinations,
          detail::offset_input Sizes>
  requires detail::readable<detail::value_t<Sources>> &&
           detail::output_for<detail::value_t<Destinations>, detail::value_t<Sources>>
hipError_t batch_copy(Sources sources, Destinations destinations, Sizes sizes, std::size_t copies,
                      hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_batch<Config, detail::item_batch>(sources, destinations, sizes, copies,
                                                            {stream, debug_synchronous});
}

}  // namespace lanewise
