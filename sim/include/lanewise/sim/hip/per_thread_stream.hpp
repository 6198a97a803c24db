#pragma once

// Makes stream 0 mean hipStreamPerThread in the file that includes this. As in HIP, each call goes to a twin whose name
// ends in `_spt`. The assembler does the renaming, so that it also reaches the wrappers that were parsed before.

#include <lanewise/sim/hip/stream_calls.hpp>

#define LANEWISE_SIM_RENAME(symbol, function, parameter_count) __asm__(".set " #symbol ", " #symbol "_spt");
LANEWISE_SIM_STREAM_CALLS(LANEWISE_SIM_RENAME)
#undef LANEWISE_SIM_RENAME
