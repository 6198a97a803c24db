#pragma once

#include "editor.hpp"

namespace lanewise::tools {

/// Makes `__shared__` variables thread-local, and binds `extern __shared__` arrays to the block's dynamic memory.
void rewrite_shared(editor& source);

}  // namespace lanewise::tools
