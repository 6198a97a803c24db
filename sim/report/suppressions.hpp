#pragma once

#include <lanewise/sim/finding.hpp>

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

  bool hides(const finding& found) const;

 private:
  enum class field : std::uint8_t { kernel, function, source };

  struct rule {
    std::optional<finding_kind> kind;  ///< Unset for every kind.
    suppressions::field field;
    std::string pattern;
  };

  static rule parse_rule(const std::string& line);
  static bool matches(const rule& wanted, const finding& found);

  std::vector<rule> rules_;
};

}  // namespace lanewise::sim::detail
