#pragma once

// The rule for every flag that names a report: it replaces an earlier report of its kind, and no other file.

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "plain_text.hpp"

namespace lanewise::plain_text {

/// A report is known by its beginning, so that one which was cut short, or is being written, still counts.
struct report_kind {
  std::string_view name;
  bool (*begins_like)(std::string_view without_white_space);
};

inline constexpr report_kind json_report{"a JSON report of lanewise", [](std::string_view text) {
                                           return text.starts_with(R"({"version":1,"findings":[])") ||
                                                  text.starts_with(R"({"version":1,"findings":[{"kind":)");
                                         }};

inline constexpr report_kind sarif_report{
    "a SARIF report of lanewise", [](std::string_view text) {
      return text.starts_with(R"({"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lanewise")");
    }};

inline constexpr report_kind timeline_page{"a timeline page of lanewise", [](std::string_view text) {
                                             return text.starts_with("<!doctypehtml>") &&
                                                    text.find("default-src'none'") != std::string_view::npos &&
                                                    text.find("<title>lanewise</title>") != std::string_view::npos;
                                           }};

inline constexpr report_kind run_records{
    "a file of lanewise-run's records", [](std::string_view text) { return text.starts_with(R"({"run":{"target":)"); }};

inline constexpr report_kind junit_report{"a JUnit report of lanewise", [](std::string_view text) {
                                            return text.starts_with("<?xml") &&
                                                   text.find(R"(<testsuites><testsuitename="lanewise")") !=
                                                       std::string_view::npos;
                                          }};

/// As JSON, or as CSV or text, which open with the date.
inline constexpr report_kind benchmark_results{
    "a benchmark's results", [](std::string_view text) {
      const std::size_t after_date = text.find_first_not_of("0123456789-+:T");
      return text.starts_with(R"({"context":{"date":)") ||
             (after_date > 0 && after_date < text.size() && text.substr(after_date).starts_with("Running"));
    }};

/// A pipe or a terminal shows every version that is written to it, so it should get only the last.
inline bool is_stream(const std::filesystem::path& file) {
  std::error_code absent;
  return std::filesystem::is_other(file, absent);
}

/// Throws std::invalid_argument if writing `file` would destroy anything but a report of this kind. `option` is how the
/// user named the file.
inline void require_replaceable(const std::filesystem::path& file, const report_kind& kind, std::string_view option) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent)) return;
  const std::string refusal = std::string(option) + " would overwrite " + file.string();
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw std::invalid_argument(refusal + ", which cannot be read: " + std::generic_category().message(errno));

  std::string start(4096, '\0');
  start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
  if (start.empty()) return;
  std::erase_if(start, [](unsigned char each) { return std::isspace(each) != 0; });
  if (kind.begins_like(without_byte_order_mark(start))) return;
  throw std::invalid_argument(refusal + ", which is not " + std::string(kind.name) +
                              "; name another file, or delete it");
}

}  // namespace lanewise::plain_text
