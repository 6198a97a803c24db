#pragma once

#include <stdexcept>

namespace lanewise::tools {

/// Source that is not valid HIP. The message reads like a compiler's.
struct rewrite_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace lanewise::tools
