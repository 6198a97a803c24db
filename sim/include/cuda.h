#pragma once

#include <cuda_runtime.h>

// The simulator has no driver interface. Newer CUB and Thrust name its types and functions in code that they seldom
// call, so the toolkit's declarations are passed on, with the simulator's handles and version.
#if __has_include_next(<cuda.h>)
#pragma GCC system_header
#define CUevent_st ihipEvent_t
#define CUgraph_st ihipGraph
#define CUmemPoolHandle_st ihipMemPoolHandle_t
#define CUstream_st ihipStream_t
#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#include_next <cuda.h>
#pragma pop_macro("CUDA_VERSION")
#endif
