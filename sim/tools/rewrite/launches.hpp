#pragma once

#include "editor.hpp"

namespace lanewise::tools {

/// Turns each `kernel<<<grid, block>>>(arguments)` into a call.
void rewrite_launches(editor& source);

/// Turns each `__launch_bounds__(threads)` into a check at the start of its kernel.
void rewrite_launch_bounds(editor& source);

/// Keeps the kernel's type in `hipLaunchKernel((void*)kernel, ...)` and its kin, by removing the cast.
void rewrite_kernel_casts(editor& source);

}  // namespace lanewise::tools
