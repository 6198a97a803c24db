#pragma once

// The schedules that a seed or a list of choices drives.

#include <lanewise/sim/options.hpp>

#include <memory>

#include "schedules/chooser.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

std::unique_ptr<scheduler> make_scheduler(schedule kind, chooser& choices);

}  // namespace lanewise::sim::detail
