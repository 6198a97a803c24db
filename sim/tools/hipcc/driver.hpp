#pragma once

#include "request.hpp"

namespace lanewise::tools {

/// Compiles and links. Returns the exit code of the step that failed, or 0.
int build(const request& wanted);

}  // namespace lanewise::tools
