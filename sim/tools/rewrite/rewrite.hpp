#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace lanewise::tools {

/// Source that is not valid HIP. The message reads like a compiler's.
struct rewrite_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Turns preprocessed HIP into C++ that calls <lanewise/sim/rewritten.hpp>. Every line keeps its number.
std::string rewrite(std::string_view preprocessed);

}  // namespace lanewise::tools
