#pragma once

#include <sys/types.h>

#include <set>

namespace lanewise::tools {

/// From now on, a descendant whose parent ends becomes our child, as a compiler's back end does when its driver is
/// killed.
void adopt_orphans();

/// Kills the adopted processes and theirs in turn, and waits for them. `own` are the children that we started.
void end_orphans(const std::set<pid_t>& own);

}  // namespace lanewise::tools
