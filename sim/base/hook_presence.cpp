#include "base/hook_presence.hpp"

namespace lanewise::sim::detail {
namespace {

constinit bool has_hooks = false;

}  // namespace

bool program_has_hooks() { return has_hooks; }

void note_hooks() { has_hooks = true; }

}  // namespace lanewise::sim::detail
