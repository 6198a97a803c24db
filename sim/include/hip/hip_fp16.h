#pragma once

#include <lanewise/sim/hip/small_float.hpp>

LANEWISE_SIM_BEGIN_HOST_DEVICE

LANEWISE_SIM_SMALL_FLOAT(__half, half, 5)

using half = __half;
using half2 = __half2;

LANEWISE_SIM_END_HOST_DEVICE
