#pragma once

#include <cub/cub.cuh>
#include <hip/hip_runtime.h>

#define LANEWISE_PEER(cub_call, rocprim_call) \
  hipError_t peer(void* scratch, std::size_t& bytes) const { return cub_call; }

#define LANEWISE_PEER_NAME "CUB"
#define LANEWISE_PEER_VERSION CUB_VERSION
