#pragma once

// In an `asm` statement with operands, nvcc takes a special register as `%laneid`. clang needs `%%laneid`.

#include <string>

#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace lanewise::tools {

/// If clang's `messages` complain of that, returns the flags that make it read mended copies of the files they name.
command mend_ptx_escapes(const std::string& messages, const scratch_folder& scratch);

}  // namespace lanewise::tools
