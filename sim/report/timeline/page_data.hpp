#pragma once

#include <lanewise/sim/finding.hpp>
#include <lanewise/sim/options.hpp>

#include <span>
#include <string>

#include "report/timeline/history.hpp"

namespace lanewise::sim::detail::tracing {

/// The JSON that the page draws. Until the run `has_ended`, the page says that it is incomplete.
std::string page_data(const options& chosen, const history& kept, std::span<const finding> findings, bool has_ended);

}  // namespace lanewise::sim::detail::tracing
