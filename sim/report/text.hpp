#pragma once

#include <lanewise/sim/finding.hpp>
#include <lanewise/sim/options.hpp>

#include <string>
#include <string_view>

namespace lanewise::sim::detail {

/// "error" or "warning".
std::string_view name(severity level);

/// Such as "items[64] in rotate, block 0".
std::string subject(const finding& found);

/// Such as "block 3, thread 64 (wave 1, lane 0)", or "host".
std::string party(const finding_side& side, bool with_block = true);

/// The likely cause, and how many more there were like it.
std::string explanation(const finding& found);

/// The lines of a report, up to its explanation.
std::string to_text(const finding& found);

/// The gdb command that stops the finding's first thread at its line. Empty if gdb cannot stop there.
std::string gdb_command(const finding& found);

/// The flags of lanewise-run for those options that change a run, and that its token does not hold. Each ends in a
/// space.
std::string flags_beside_token(const options& chosen);

/// Runs this program again with those flags and its arguments, and under gdb if there is a command for it.
std::string replay_command(std::string_view token, std::string_view flags, std::string_view gdb = {});

/// The lines that follow `to_text`. Each is left out if it is empty.
std::string closing_lines(std::string_view cure, std::string_view replay, std::string_view debug);

}  // namespace lanewise::sim::detail
