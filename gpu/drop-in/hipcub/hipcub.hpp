#pragma once

// Stands in for hipCUB. It leaves the name `cub` free, since programs make that an alias of `hipcub`.

#include <lanewise/cub.hpp>

#include <cstdio>

// NOLINTBEGIN(modernize-macro-to-enum): programs test these in #if.
#define HIPCUB_VERSION 300300
#define HIPCUB_VERSION_MAJOR 3
#define HIPCUB_VERSION_MINOR 3
#define HIPCUB_VERSION_PATCH 0
#define LANEWISE_DROP_IN_CUB 1
// NOLINTEND(modernize-macro-to-enum)

#define HIPCUB_DEVICE_WARP_THREADS (::lanewise::detail::backend::compiled_wave_size)
#define HIPCUB_WARP_THREADS HIPCUB_DEVICE_WARP_THREADS

namespace hipcub = lanewise::cub;  // NOLINT(misc-unused-alias-decls)
