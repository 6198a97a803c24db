#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/batch_copy.hpp>

namespace lanewise::cub {

struct DeviceCopy {
  template <item_input Sources, item_input Destinations, detail::offset_source Sizes>
  static hipError_t Batched(void* scratch, std::size_t& bytes, Sources sources, Destinations destinations, Sizes sizes,
                            std::int64_t copies, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::batch_copy(scratch, bytes, sources, destinations, sizes, detail::size_of(copies), stream, debug);
  }
};

struct DeviceMemcpy {
  template <item_input Sources, item_input Destinations, detail::offset_source Sizes>
  static hipError_t Batched(void* scratch, std::size_t& bytes, Sources sources, Destinations destinations, Sizes sizes,
                            std::int64_t copies, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::batch_memcpy(scratch, bytes, sources, destinations, sizes, detail::size_of(copies), stream, debug);
  }
};

}  // namespace lanewise::cub
