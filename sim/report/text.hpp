#pragma once

#include <lanewise/sim/finding.hpp>

#include <string>
#include <string_view>

namespace lanewise::sim::detail {

/// "error" or "warning".
std::string_view name(severity level);

/// The lines of a report, all but the replay command.
std::string to_text(const finding& found);

/// Runs this program again with its arguments.
std::string replay_command(std::string_view token);

/// The report's last line, which holds that command.
std::string replay_line(std::string_view token);

}  // namespace lanewise::sim::detail
