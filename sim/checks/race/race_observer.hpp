#pragma once

#include <memory>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// The check that finds every kind of race, by the happens-before model of docs/memory-model.md.
std::unique_ptr<observer> make_race_observer(finding_sink& sink);

}  // namespace lanewise::sim::detail
