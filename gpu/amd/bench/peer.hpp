#pragma once

#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>

#include <cstddef>

namespace lanewise::bench::peer {

template <class T>
hipError_t inclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::inclusive_scan(scratch, bytes, input, output, size);
}

template <class T>
hipError_t exclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::exclusive_scan(scratch, bytes, input, output, T{}, size);
}

template <class T>
hipError_t sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return rocprim::reduce(scratch, bytes, input, output, size);
}

}  // namespace lanewise::bench::peer
