#pragma once

namespace lanewise::sim::detail {

/// Whether any part of the program was compiled with the hooks.
bool program_has_hooks();

}  // namespace lanewise::sim::detail
