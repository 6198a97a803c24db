#include "transcript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace lanewise::tools {
namespace {

/// Where two texts part, as each one's line there.
std::string first_difference(std::string_view first, std::string_view later) {
  const std::string_view common(first.begin(), std::ranges::mismatch(first, later).in1);
  const std::size_t start = common.rfind('\n') + 1;
  const auto line = [&](std::string_view text) {
    return start == text.size() ? "(nothing)" : text.substr(start, text.find('\n', start) - start);
  };
  return fmt::format("line {}\n  first run: {}\n  this run:  {}", std::ranges::count(common, '\n') + 1, line(first),
                     line(later));
}

}  // namespace

void transcript_comparison::add(const transcript& now, bool has_failed, const std::string& run, console& out) {
  if (!first_) first_ = now;
  if (now == first_) return;
  if (has_failed) {
    out.note("the output differs at " + run + ":");
    if (now.output != first_->output) out.write_output(now.output);
    if (now.errors != first_->errors) out.write_errors(now.errors);
  } else if (!std::exchange(noted_difference_, true)) {
    out.note(fmt::format("note: at {}, {}", run,
                         now.output != first_->output
                             ? "the output differs from " + first_difference(first_->output, now.output)
                             : "standard error differs from " + first_difference(first_->errors, now.errors)));
  }
}

}  // namespace lanewise::tools
