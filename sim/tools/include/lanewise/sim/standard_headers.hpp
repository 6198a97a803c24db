#pragma once

// The standard headers that ROCm's <hip/hip_runtime.h> brings in, and the simulator's leaves out.

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
