#include "report/library_findings.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "debuginfo/symbols.hpp"
#include "report/library_suppressions.hpp"
#include "report/suppressions.hpp"

namespace lanewise::sim::detail {
namespace {

bool has_rule(finding_kind kind, const finding_side& side) {
  static const auto& rules = *[] {
    std::istringstream text{library_suppressions};
    return new suppressions(text, "library_suppressions.txt");
  }();
  finding_side inside;
  for (const std::uintptr_t address : side.stack)
    std::ranges::remove_copy_if(resolve(address), std::back_inserter(inside.frames), is_users);
  return !rules.matching_lines({.kind = kind, .sides = {inside}}).empty();
}

}  // namespace

bool is_harmless_in_library(const finding& found) {
  const auto is_explained = [&](const finding_side& side) {
    return side.action == "allocated" || (side.thread && has_rule(found.kind, side));
  };
  return !found.sides.empty() && found.sides.front().thread && std::ranges::all_of(found.sides, is_explained);
}

}  // namespace lanewise::sim::detail
