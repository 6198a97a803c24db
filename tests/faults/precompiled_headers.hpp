// The standard headers that <hip/hip_runtime.h> and the harness include, which are most of what a fault program makes the
// compiler parse. HIP's own cannot join them, as lanewise-hipcc's rewriter must see those.

#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
