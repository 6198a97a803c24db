#pragma once

#include <string>
#include <string_view>

#include "rewrite_error.hpp"

namespace lanewise::tools {

/// Turns preprocessed HIP into C++ that calls <lanewise/sim/rewritten.hpp>. Every line keeps its number.
std::string rewrite(std::string_view preprocessed);

}  // namespace lanewise::tools
