#pragma once

#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>
#include <rocprim/thread/thread_operators.hpp>

#define LANEWISE_PEER(cub_call, rocprim_call) \
  hipError_t peer([[maybe_unused]] void* scratch, [[maybe_unused]] std::size_t& bytes) const { return rocprim_call; }

#define LANEWISE_PEER_NAME "rocPRIM"
#define LANEWISE_PEER_VERSION ROCPRIM_VERSION
