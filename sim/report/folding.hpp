#pragma once

#include <lanewise/sim/finding.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace lanewise::sim::detail {

/// Whether a kernel stops at a fault of this kind.
bool ends_launch(finding_kind kind);

/// A finding to show, and those that its fix should cure too, which are not shown themselves.
struct folded_finding {
  std::size_t index = 0;
  std::vector<std::size_t> cured{};
};

/// The findings in the order in which to fix them: errors, then errors that a race may have caused, then warnings.
std::vector<folded_finding> fold(std::span<const finding> findings);

/// A sentence that names what is folded in, or nothing.
std::string cure_note(const folded_finding& shown, std::span<const finding> findings);

}  // namespace lanewise::sim::detail
