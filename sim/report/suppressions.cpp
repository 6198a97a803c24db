#include "report/suppressions.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "base/plain_text.hpp"
#include "debuginfo/symbols.hpp"
#include "report/kernel_names.hpp"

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

/// A comment starts at a '#' that follows a blank.
std::string without_comment(std::string_view text) {
  return trimmed(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
}

/// What stands between the quotes that `text` opens with, if only a comment follows them, or else before its comment.
std::string bare(std::string_view text) {
  const std::size_t closing = text.starts_with('"') || text.starts_with('\'') ? text.find(text.front(), 1) : 0;
  const bool is_quoted =
      closing != 0 && closing != std::string_view::npos && without_comment(text.substr(closing + 1)).empty();
  return is_quoted ? std::string(text.substr(1, closing - 1)) : without_comment(text);
}

/// A pattern matches the end of a path, so where that starts from does not matter.
std::string without_dot_folders(const std::string& pattern) {
  std::string path = std::filesystem::path(pattern).lexically_normal();
  while (path.starts_with("../")) path.erase(0, 3);
  return path;
}

void check_header(const std::string& line) {
  const auto [format, version] = split(without_comment(line), blanks);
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
  const auto is_in = [&](const std::string& file) {
    return ends_path(file) || ends_path(fmt::format("{}:{}", file, frame.line));
  };
  return is_in(frame.file) || is_in(std::filesystem::path(frame.file).lexically_normal());
}

}  // namespace

suppressions::suppressions(const std::string& path) {
  std::ifstream text(path);
  text.peek();  // A directory opens, and fails only when read.
  if (text.fail())
    throw std::invalid_argument(fmt::format("cannot read the suppression file {}: {}", path, std::strerror(errno)));
  *this = suppressions(text, path);
}

suppressions::suppressions(std::istream& text, std::string_view file_name) : file_name_(file_name) {
  unsigned number = 0;
  bool has_header = false;
  try {
    for (std::string line; std::getline(text, line);) {
      line = trimmed(++number == 1 ? plain_text::without_byte_order_mark(line) : line);
      if (line.empty() || line.starts_with('#')) continue;
      if (has_header) {
        rules_.push_back(parse_rule(line));
        rules_.back().text = line;
        rules_.back().line = number;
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
  const bool is_quoted_whole = condition.starts_with('"') || condition.starts_with('\'');
  const auto [field_name, written] = split(is_quoted_whole ? bare(condition) : condition, ":");
  if (const std::string pattern = is_quoted_whole ? written : bare(written); !written.empty()) {
    if (field_name == "kernel") return {kind, field::kernel, {pattern, written}};
    if (field_name == "function") return {kind, field::function, {pattern, written}};
    if (field_name == "source") return {kind, field::source, {without_dot_folders(pattern), written}};
  }
  throw std::invalid_argument(
      fmt::format("expected kernel:PATTERN, function:PATTERN or source:PATTERN after '{}'", kind_name));
}

bool suppressions::matches(const rule& wanted, const finding& found, std::string_view written) {
  if (wanted.kind && wanted.kind != found.kind) return false;
  return std::ranges::any_of(wanted.patterns, [&](const std::string& pattern) {
    if (pattern.empty()) return false;
    if (wanted.field == field::kernel) {
      return std::ranges::any_of(kernel_names(found.kernel, written),
                                 [&](const std::string& name) { return glob(pattern, name); });
    }
    const auto fits = [&](const source_frame& frame) {
      return wanted.field == field::function ? glob(pattern, frame.function) : is_at(pattern, frame);
    };
    return std::ranges::any_of(found.sides, [&](const finding_side& side) {
      return std::ranges::any_of(side.frames, fits) || std::ranges::any_of(leading_frames(side), fits);
    });
  });
}

std::vector<unsigned> suppressions::matching_lines(const finding& found, std::string_view written) const {
  std::vector<unsigned> lines;
  for (const rule& each : rules_) {
    if (matches(each, found, written)) lines.push_back(each.line);
  }
  return lines;
}

bool suppressions::note_match(unsigned line) {
  const auto matched = std::ranges::find(rules_, line, &rule::line);
  return matched != rules_.end() && !std::exchange(matched->has_matched, true);
}

std::vector<std::string> suppressions::unmatched() const {
  std::vector<std::string> messages;
  for (const rule& each : rules_) {
    if (!each.has_matched)
      messages.push_back(fmt::format("{}:{}: this rule matched nothing: {}", file_name_, each.line, each.text));
  }
  return messages;
}

}  // namespace lanewise::sim::detail
