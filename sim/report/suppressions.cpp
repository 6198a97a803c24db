#include "report/suppressions.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "text/plain_text.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::string_view format_name = "lanewise-suppressions";
constexpr std::string_view format_version = "1";
constexpr std::string_view blanks = " \t\r";

std::string trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(blanks) + 1));
}

/// What lies before and after the first of `separators`.
std::pair<std::string, std::string> split(std::string_view text, std::string_view separators) {
  const std::size_t at = text.find_first_of(separators);
  if (at == std::string_view::npos) return {std::string(text), ""};
  return {trimmed(text.substr(0, at)), trimmed(text.substr(at + 1))};
}

void check_header(const std::string& line) {
  const auto [format, version] = split(line, blanks);
  if (format != format_name || version.empty())
    throw std::invalid_argument(fmt::format("a suppression file starts with '{} {}'", format_name, format_version));
  if (version != format_version)
    throw std::invalid_argument(fmt::format("version {} is not supported; only {} is", version, format_version));
}

bool glob(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

/// The pattern may leave out leading directories, and the line.
bool is_at(const std::string& pattern, const source_frame& frame) {
  const auto ends_path = [&](const std::string& text) { return glob(pattern, text) || glob("*/" + pattern, text); };
  return ends_path(frame.file) || ends_path(fmt::format("{}:{}", frame.file, frame.line));
}

}  // namespace

suppressions::suppressions(const std::string& path) {
  std::ifstream text(path);
  text.peek();  // A directory opens, and fails only when read.
  if (text.fail())
    throw std::invalid_argument(fmt::format("cannot read the suppression file {}: {}", path, std::strerror(errno)));
  *this = suppressions(text, path);
}

suppressions::suppressions(std::istream& text, std::string_view file_name) {
  unsigned number = 0;
  bool has_header = false;
  try {
    for (std::string line; std::getline(text, line);) {
      line = trimmed(++number == 1 ? plain_text::without_byte_order_mark(line) : line);
      if (line.empty() || line.starts_with('#')) continue;
      if (has_header) {
        rules_.push_back(parse_rule(line));
      } else {
        check_header(line);
        has_header = true;
      }
    }
    if (!has_header) check_header("");
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("{}:{}: {}", file_name, std::max(number, 1U), error.what()));
  }
}

suppressions::rule suppressions::parse_rule(const std::string& line) {
  const auto [kind_name, condition] = split(line, blanks);
  const auto kind = parse_finding_kind(kind_name);
  if (!kind && kind_name != "*")
    throw std::invalid_argument(fmt::format("'{}' is neither a kind of finding nor '*'", kind_name));
  const auto [field_name, pattern] = split(condition, ":");
  if (!pattern.empty()) {
    if (field_name == "kernel") return {kind, field::kernel, pattern};
    if (field_name == "function") return {kind, field::function, pattern};
    if (field_name == "source") return {kind, field::source, pattern};
  }
  throw std::invalid_argument(
      fmt::format("expected kernel:PATTERN, function:PATTERN or source:PATTERN after '{}'", kind_name));
}

bool suppressions::matches(const rule& wanted, const finding& found) {
  if (wanted.kind && wanted.kind != found.kind) return false;
  if (wanted.field == field::kernel) return glob(wanted.pattern, found.kernel);
  return std::ranges::any_of(found.sides, [&](const finding_side& side) {
    return std::ranges::any_of(side.frames, [&](const source_frame& frame) {
      return wanted.field == field::function ? glob(wanted.pattern, frame.function) : is_at(wanted.pattern, frame);
    });
  });
}

bool suppressions::hides(const finding& found) const {
  return std::ranges::any_of(rules_, [&](const rule& each) { return matches(each, found); });
}

}  // namespace lanewise::sim::detail
