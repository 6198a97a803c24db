#pragma once

// Thrust's algorithms and containers reach the real CUB through this header, as do the classes that lanewise lacks.
// None can be mixed with the headers beside it. Thrust's iterators and functors do not come here, and work.

#error "Thrust's algorithms and containers, and the parts of CUB that lanewise lacks, need the real CUB. Build this file \
without lanewise's drop-in headers (the target lanewise::cub). To use both in it, include <lanewise/cub.hpp> and write \
lanewise::cub:: for cub::."
// A compiler goes on after #error, but not after a missing file.
#include <lanewise/stopped_for_lack_of_the_real_cub>
