#pragma once

#include <vector>

#include "checks/race/grid_history.hpp"
#include "order/access_record.hpp"

namespace lanewise::sim::detail::race {

/// Of one word's reads, or of its writes, drops records whose every future race is also a race with one that stays.
/// This bounds the list of a word that a whole grid uses by the resident threads and the blocks that released.
void thin(std::vector<access_record>& records, const grid_history& history);

}  // namespace lanewise::sim::detail::race
