#pragma once

// The workloads give CUB's histograms the plain arrays that rocPRIM's take, a form that CUB 3 deprecates.
#define CCCL_IGNORE_DEPRECATED_API

#include <cub/cub.cuh>
#include <hip/hip_runtime.h>

#if __has_include(<cub/device/device_topk.cuh>)
#include <cub/device/device_topk.cuh>

template <class T>
cudaError_t largest_by_cub(void* scratch, std::size_t& bytes, const T* keys, T* best, int size, int k) {
  namespace execution = cuda::execution;
  const auto any_order =
      execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted);
  return cub::DeviceTopK::MaxKeys(scratch, bytes, keys, best, size, k, cuda::std::execution::env{any_order});
}
#else
/// Before it had a top-k, CUB's way was to sort.
template <class T>
cudaError_t largest_by_cub(void* scratch, std::size_t& bytes, const T* keys, T* best, int size, int /*k*/) {
  return cub::DeviceRadixSort::SortKeysDescending(scratch, bytes, keys, best, size);
}
#endif

#if __has_include(<cub/device/device_find.cuh>)
#include <cub/device/device_find.cuh>
#include <thrust/iterator/counting_iterator.h>

#define find_by_cub cub::DeviceFind::FindIf
#define lower_bound_by_cub cub::DeviceFind::LowerBound
#else
#define find_by_cub(...) lanewise::bench::no_peer
#define lower_bound_by_cub(...) lanewise::bench::no_peer
#endif

#define LANEWISE_PEER(cub_call, rocprim_call) \
  hipError_t peer([[maybe_unused]] void* scratch, [[maybe_unused]] std::size_t& bytes) const { return cub_call; }

#define LANEWISE_PEER_NAME "CUB"
#define LANEWISE_PEER_VERSION CUB_VERSION
