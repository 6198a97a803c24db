#pragma once

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__ __attribute__((section("lanewise_managed")))
#define __forceinline__ inline
// Empty, because the standard library spells an attribute this way.
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))

// lanewise-hipcc keeps these two as they are, and rewrites them after preprocessing.
#ifndef __shared__
// Each resident block has an OS thread. Without `used`, reads of a variable that is never written fold to 0.
#define __shared__ __attribute__((used, aligned(16))) thread_local
#endif
#ifndef __launch_bounds__
#define __launch_bounds__(...)
#endif

// The simulator tells calls apart by their return addresses. A wrapper is inlined so that the address is its caller's.
#define LANEWISE_SIM_WRAPPER [[gnu::always_inline]] inline
#ifdef __clang__
#define LANEWISE_SIM_RENDEZVOUS [[clang::nomerge, clang::convergent]]
#else
#define LANEWISE_SIM_RENDEZVOUS
#endif
