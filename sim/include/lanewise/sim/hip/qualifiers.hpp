#pragma once

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

// What a device can do. Left undefined, these would quietly choose a program's fallback.
// NOLINTBEGIN(modernize-macro-to-enum): programs test these with #if.
#define __HIP_ARCH_HAS_3DGRID__ 1
#define __HIP_ARCH_HAS_DOUBLES__ 1
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ 1
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ 1
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ 1
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ 1
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ 1
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ 1
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ 1
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ 0
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ 1
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ 1
#define __HIP_ARCH_HAS_WARP_BALLOT__ 1
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ 1
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ 1
#define __HIP_ARCH_HAS_WARP_VOTE__ 1
// NOLINTEND(modernize-macro-to-enum)

// The device pass's prelude has defined these as clang needs them.
#ifndef LANEWISE_SIM_DEVICE_PASS
#define LANEWISE_SIM_BEGIN_HOST_DEVICE
#define LANEWISE_SIM_END_HOST_DEVICE
#define __global__
#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __managed__ __attribute__((section("lanewise_managed")))
#define __forceinline__ inline
// Empty, because the standard library spells an attribute this way.
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))

// Each resident block has an OS thread. Without `used`, reads of a variable that is never written fold to 0.
#define __shared__ __attribute__((used, aligned(16))) thread_local
#define __launch_bounds__(...)
#endif

// In HIP's own passes the builtins are the compiler's, and these definitions are the models that they are lowered to.
#ifdef __HIP__
#define LANEWISE_SIM_BUILTIN(name) __lanewise_model_##name
#else
#define LANEWISE_SIM_BUILTIN(name) __builtin_amdgcn_##name
#endif

// The simulator tells calls apart by their return addresses. A wrapper is inlined so that the address is its caller's.
#define LANEWISE_SIM_WRAPPER [[gnu::always_inline]] inline
#ifdef __clang__
#define LANEWISE_SIM_RENDEZVOUS [[clang::nomerge, clang::convergent]]
#else
#define LANEWISE_SIM_RENDEZVOUS
#endif
