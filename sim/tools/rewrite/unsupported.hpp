#pragma once

#include "editor.hpp"

namespace lanewise::tools {

/// Turns each statement of GPU assembly, and each call of an AMD builtin that the simulator lacks, into a call that
/// fails by name. The host compiler would refuse them even in code that never runs.
void rewrite_unsupported(editor& source);

}  // namespace lanewise::tools
