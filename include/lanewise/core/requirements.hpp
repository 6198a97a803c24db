#pragma once

// Every header comes here first, so that the wrong language version gets one sentence.

#if __cplusplus < 202002L
#error "lanewise needs C++20: compile with -std=c++20"
// A compiler goes on after #error, but not after a missing file. This spares the user a thousand syntax errors.
#include <lanewise/stopped_for_lack_of_c++20>
#endif
