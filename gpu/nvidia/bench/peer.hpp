#pragma once

// CUB, with the 32-bit sizes at which it is fastest.

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <hip/hip_runtime.h>

#include <cstddef>

namespace lanewise::bench::peer {

template <class T>
hipError_t inclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceScan::InclusiveSum(scratch, bytes, input, output, static_cast<int>(size));
}

template <class T>
hipError_t exclusive_sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceScan::ExclusiveSum(scratch, bytes, input, output, static_cast<int>(size));
}

template <class T>
hipError_t sum(void* scratch, std::size_t& bytes, T* input, T* output, std::size_t size) {
  return cub::DeviceReduce::Sum(scratch, bytes, input, output, static_cast<int>(size));
}

}  // namespace lanewise::bench::peer
