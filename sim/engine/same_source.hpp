#pragma once

#include "events/call_site.hpp"

namespace lanewise::sim::detail {

/// Whether two sites may be an optimiser's copies of one call in the source. Without debug information they may.
bool may_be_same_source(call_site a, call_site b);

}  // namespace lanewise::sim::detail
