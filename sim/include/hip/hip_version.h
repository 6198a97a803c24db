#pragma once

// The release of HIP whose interface the simulator follows.

// NOLINTBEGIN(modernize-macro-to-enum): programs test these with #if.
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)
