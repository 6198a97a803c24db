#pragma once

#include <lanewise/sim/hip/number_formats.hpp>

#include <cstdint>

namespace lanewise::sim::detail {

/// `to_format`, for the simulator's own code, which has a long double.
std::uint64_t encode(number_format format, rounding mode, long double value, bool saturates = false);

/// The exponent of the format's smallest normal number.
int least_exponent(number_format format);

long double to_whole_number(rounding mode, long double value);

}  // namespace lanewise::sim::detail
