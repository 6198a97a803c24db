#pragma once

// Puts faults of execution into words.

#include <lanewise/sim/finding.hpp>

#include <string>
#include <vector>

#include "events/call_site.hpp"
#include "execution/lane_set.hpp"

namespace lanewise::sim::detail {

class block;
class grid;
class wave;
struct lane;

/// A lane at the site where it last stopped.
finding_side side_of(const lane& party, std::string action);

finding diagnose_divergence(const block& stuck, const lane& first, const lane& stray);
finding diagnose_early_exit(const block& thinned, const lane& waiter, unsigned arrived);
finding diagnose_mismatch(const wave& group, const lane& caller);
finding diagnose_inactive_lane(const wave& group, lane_set readers);
finding diagnose_hang(const grid& launch, const std::string& evidence);
finding diagnose_launch(call_site site, std::string message, std::string cause);

/// One side for each wave of each resident block, and for each place where its lanes are.
std::vector<finding_side> locate_waves(const grid& launch);

}  // namespace lanewise::sim::detail
