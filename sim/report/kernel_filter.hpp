#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "base/regular_expression.hpp"

namespace lanewise::sim::detail {

/// The kernels that --kernel chooses, by a POSIX extended regular expression as `grep -E` takes.
class kernel_filter {
 public:
  /// Throws std::invalid_argument.
  explicit kernel_filter(std::string pattern);

  [[nodiscard]] bool selects(const std::string& kernel) const;

  /// Returns whether this is the kernel's first launch.
  bool note_launch(std::string_view kernel);

  [[nodiscard]] bool has_seen_launch() const { return !launched_.empty(); }
  [[nodiscard]] bool has_selected_launch() const;

  /// What to tell the user if it has not.
  [[nodiscard]] std::string complaint() const;

 private:
  std::string pattern_;
  plain_text::regular_expression compiled_;
  std::set<std::string, std::less<>> launched_;
};

}  // namespace lanewise::sim::detail
