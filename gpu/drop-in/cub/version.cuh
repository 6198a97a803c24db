#pragma once

#if defined(__NVCC__) && !defined(LANEWISE_SIM_CUDA) && __has_include_next(<cub/version.cuh>)
// Thrust insists on the toolkit's version.
#include_next <cub/version.cuh>
#else
// A release in which cub::Sum and the iterators were current. Programs that ask then choose those over libcu++'s.
// NOLINTBEGIN(modernize-macro-to-enum): programs test these in #if.
#define CUB_VERSION 200700
#define CUB_MAJOR_VERSION 2
#define CUB_MINOR_VERSION 7
#define CUB_SUBMINOR_VERSION 0
// NOLINTEND(modernize-macro-to-enum)
#endif
