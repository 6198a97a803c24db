#pragma once

#include <lanewise/sim/options.hpp>

#include <memory>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// The checks that `chosen` asks for, in the order in which they must see each event. None without hooks.
std::vector<std::unique_ptr<observer>> make_observers(const options& chosen, finding_sink& sink);

}  // namespace lanewise::sim::detail
