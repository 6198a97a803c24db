#pragma once

#include <memory>

#include "events/events.hpp"
#include "events/memory_model.hpp"
#include "schedules/scheduler.hpp"

namespace lanewise::sim::detail {

/// The scoped release/acquire model: a load may return any value that no store known to its thread has overwritten.
/// It learns of barriers and fences as an observer, and the schedule chooses among the values.
class weak_memory : public memory_model, public observer {};

std::unique_ptr<weak_memory> make_weak_memory(scheduler& schedule);

}  // namespace lanewise::sim::detail
