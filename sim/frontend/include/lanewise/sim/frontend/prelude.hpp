#pragma once

// What lanewise-hipcc includes ahead of every source, in both passes.

#include <lanewise/sim/frontend/qualifiers.hpp>

#include <cstddef>

// Kernels call the host's C library, so its declarations come first, with both execution spaces.
LANEWISE_SIM_BEGIN_HOST_DEVICE
#include <stdlib.h>

#include <cassert>
#include <cstdio>
#include <cstring>
#include <ctime>

#ifdef __CUDA_ARCH__
// On NVIDIA's GPUs a failed assert ends the launch, and the process goes on.
extern "C" void __assert_fail(const char*, const char*, unsigned, const char*) noexcept
    __asm__("lanewise_fail_assertion") __attribute__((noreturn));
#endif
LANEWISE_SIM_END_HOST_DEVICE

// The C++ library keeps its own rule: what is constexpr runs on the device too.
#include <lanewise/sim/cxx17.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <limits>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

LANEWISE_SIM_BEGIN_HOST_DEVICE
#include <cmath>
#ifdef LANEWISE_SIM_BEFORE_CXX20
// Only since C++20 does <math.h> make std::lerp global, where it collides with many a program's own.
#define lerp fabs
#include <math.h>
#undef lerp
#endif
LANEWISE_SIM_END_HOST_DEVICE

LANEWISE_SIM_BEGIN_HOST_DEVICE
#include <lanewise/sim/hip/address_spaces.hpp>
#include <lanewise/sim/hip/matrix_cores.hpp>
#include <lanewise/sim/hip/split_barriers.hpp>

#include <hip/hip_runtime.h>
LANEWISE_SIM_END_HOST_DEVICE

#include <lanewise/sim/frontend/launch.hpp>
#include <lanewise/sim/frontend/models.hpp>
#include <lanewise/sim/frontend/ptx_matrix_models.hpp>
#include <lanewise/sim/frontend/ptx_models.hpp>
