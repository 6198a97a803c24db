#pragma once

#include <lanewise/sim/finding.hpp>

#include <array>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::sim::detail {

/// The findings that a user has asked not to hear about. docs/findings.md gives the format.
class suppressions {
 public:
  suppressions() = default;
  /// These throw std::invalid_argument, with the file's name and the line.
  explicit suppressions(const std::string& path);
  suppressions(std::istream& text, std::string_view file_name);

  /// The lines of the rules that hide `found`. `written` is its kernel as the launch names it.
  std::vector<unsigned> matching_lines(const finding& found, std::string_view written = {}) const;

  /// Returns whether this is the rule's first match.
  bool note_match(unsigned line);

  /// A message for each rule that has had none.
  std::vector<std::string> unmatched() const;

 private:
  enum class field : std::uint8_t { kernel, function, source };

  struct rule {
    std::optional<finding_kind> kind;  ///< Unset for every kind.
    suppressions::field field;
    /// The rest of the line without its comment and quotes, and as it stands, since a path may hold either.
    std::array<std::string, 2> patterns;
    std::string text{};
    unsigned line = 0;
    bool has_matched = false;
  };

  static rule parse_rule(const std::string& line);
  static bool matches(const rule& wanted, const finding& found, std::string_view written);

  std::string file_name_;
  std::vector<rule> rules_;
};

}  // namespace lanewise::sim::detail
