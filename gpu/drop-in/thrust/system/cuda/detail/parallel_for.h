#pragma once

// Thrust's algorithms and containers all come here, and need the real CUB. Its iterators and functors do not, and work.
#include <cub/util_ptx.cuh>
