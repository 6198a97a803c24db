#pragma once

namespace lanewise::sim::detail {

/// Whether any part of the program was compiled with the hooks.
bool program_has_hooks();

/// Each part that was calls this as it is loaded.
void note_hooks();

}  // namespace lanewise::sim::detail
