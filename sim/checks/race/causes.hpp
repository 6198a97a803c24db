#pragma once

#include <string>
#include <string_view>

#include "checks/race/grid_history.hpp"
#include "checks/race/thread_access.hpp"

namespace lanewise::sim::detail::race {

/// Which barrier, fence or scope would order two accesses of one launch.
std::string missing_order(const racing_pair& pair, const grid_history& history);

/// What would order work in two streams, or in a stream and on the host. `kernel` is the earlier work's, if it has one.
std::string missing_stream_order(queue_id earlier, std::string_view kernel, queue_id later);

/// Such as "volatile read".
std::string_view action_of(const access_record& record);

}  // namespace lanewise::sim::detail::race
