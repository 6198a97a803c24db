#pragma once

// Puts text into the page so that it stays text.

#include <string>
#include <string_view>

namespace lanewise::sim::detail::tracing {

/// The page, with its styles and scripts, for a run's data as JSON.
std::string render_page(std::string_view data);

/// Sets what a rendered page says of how the run ended, and how to repeat it.
void set_caption(std::string& page, std::string_view outcome, std::string_view replay, bool has_failed);

}  // namespace lanewise::sim::detail::tracing
