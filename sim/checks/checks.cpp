#include "checks/checks.hpp"

#include "base/hook_presence.hpp"
#include "checks/memory/observers.hpp"
#include "checks/race/race_observer.hpp"

namespace lanewise::sim::detail {

std::vector<std::unique_ptr<observer>> make_observers(const options& chosen, finding_sink& sink) {
  std::vector<std::unique_ptr<observer>> observers;
  if (!chosen.checks || !program_has_hooks()) return observers;
  // Those that refuse bad addresses come first, so that the rest keep state only for good ones.
  observers.push_back(make_lifetime_observer(sink));
  observers.push_back(make_bounds_observer(sink));
  observers.push_back(make_pointer_observer(sink));
  observers.push_back(make_alignment_observer(sink));
  observers.push_back(make_unwritten_observer(sink));
  observers.push_back(make_race_observer(sink));
  return observers;
}

}  // namespace lanewise::sim::detail
