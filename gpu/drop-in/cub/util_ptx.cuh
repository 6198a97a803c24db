#pragma once

// The classes that lanewise lacks reach the real CUB's internals through this header. None can be mixed with the
// headers beside it.

#error \
    "Thrust's algorithms and containers, and the parts of CUB that lanewise lacks, need the real CUB. Build this file \
without lanewise's drop-in headers (the target lanewise::cub). To use both in it, include <lanewise/cub.hpp> and write \
lanewise::cub:: for cub::."
// A compiler goes on after #error, but not after a missing file.
#include <lanewise/stopped_for_lack_of_the_real_cub>
