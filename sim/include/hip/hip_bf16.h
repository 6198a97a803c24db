#pragma once

#include <lanewise/sim/hip/small_float.hpp>

LANEWISE_SIM_BEGIN_HOST_DEVICE

LANEWISE_SIM_SMALL_FLOAT(__hip_bfloat16, bfloat16, 8)

LANEWISE_SIM_END_HOST_DEVICE
