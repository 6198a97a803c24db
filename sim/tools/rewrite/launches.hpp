#pragma once

#include "editor.hpp"

namespace lanewise::tools {

/// Turns each `kernel<<<grid, block>>>(arguments)` into a call.
void rewrite_launches(editor& source);

/// Turns each `__launch_bounds__(threads)` into a check at the start of its kernel.
void rewrite_launch_bounds(editor& source);

}  // namespace lanewise::tools
