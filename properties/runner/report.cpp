#include "properties/runner/report.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace lanewise::properties {
namespace {

std::string heading(const report::entry& shown) {
  if (shown.found.result == verdict::skipped) return "skip  " + shown.name;
  if (shown.found.result == verdict::failed) return "FAIL  " + shown.name;
  const std::uint64_t cases = shown.found.cases;
  return fmt::format("ok    {} ({} {}, {:.1f} s)", shown.name, cases, cases == 1 ? "case" : "cases",
                     shown.time.count());
}

void print_section(const std::string& title, const std::string& body) {
  fmt::print("{}\n", title);
  std::istringstream lines(body);
  for (std::string line; std::getline(lines, line);) fmt::print("      {}\n", line);
  std::fflush(stdout);
}

}  // namespace

void report::add(entry next) {
  show_progress("");
  print_section(heading(next), next.found.details);
  entries_.push_back(std::move(next));
}

void report::show_progress(const std::string& line) {
  if (line == progress_ || isatty(STDOUT_FILENO) == 0) return;
  progress_ = line;
  fmt::print("\r\x1b[K{:.79}", line);
  std::fflush(stdout);
}

void report::add_protocol_coverage(bool required) {
  protocol_coverage sum;
  for (const entry& each : entries_) sum.add(each.found.protocol);
  show_progress("");
  if (sum != protocol_coverage{}) print_section("Protocol coverage", sum.counts());
  if (required && !sum.gaps().empty()) add({"protocol_coverage", {verdict::failed, 0, sum.gaps()}, {}});
}

void report::print_summary() {
  show_progress("");
  if (const std::size_t skips = count(verdict::skipped); skips > 0) fmt::print("{} skipped\n", skips);
  fmt::print("{} passed, {} failed\n", count(verdict::passed), count(verdict::failed));
}

std::size_t report::count(verdict wanted) const {
  return static_cast<std::size_t>(
      std::ranges::count(entries_, wanted, [](const entry& each) { return each.found.result; }));
}

}  // namespace lanewise::properties
