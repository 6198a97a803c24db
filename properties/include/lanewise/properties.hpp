#pragma once

// Fuzz your own kernels against your own oracle. A program that links lanewise::properties and defines a `suite` gets
// its main(), with lanewise-verify's flags.

#include <lanewise/properties/device_array.hpp>
#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>
#include <lanewise/properties/trial.hpp>

#include <hip/hip_runtime.h>
