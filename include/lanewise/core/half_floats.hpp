#pragma once

// HIP's and CUDA's 16-bit floats and their pairs, by name alone, so that only their users pay for their headers.

#include <lanewise/core/requirements.hpp>

#include <concepts>

struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;
struct __nv_bfloat16;
struct __nv_bfloat162;
struct hip_bfloat16;

namespace lanewise::detail {

template <class T>
concept half_float = std::same_as<T, __half> || std::same_as<T, __hip_bfloat16> || std::same_as<T, __nv_bfloat16> ||
                     std::same_as<T, hip_bfloat16>;

template <class T>
concept half_float_pair =
    std::same_as<T, __half2> || std::same_as<T, __hip_bfloat162> || std::same_as<T, __nv_bfloat162>;

}  // namespace lanewise::detail
