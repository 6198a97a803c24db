#pragma once

// Thrust's iterators include this header in its newer releases, for one name.

#include <cuda_runtime_api.h>

namespace cub {

inline cudaError_t SyncStream(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

}  // namespace cub
