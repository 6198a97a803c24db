#pragma once

#include <regex.h>

#include <array>
#include <stdexcept>
#include <string>

namespace lanewise::plain_text {

/// A POSIX extended regular expression, as `grep -E` takes.
class regular_expression {
 public:
  /// Throws std::invalid_argument, with `complaint` and then the reason.
  regular_expression(const std::string& pattern, const std::string& complaint) {
    if (const int error = regcomp(&compiled_, pattern.c_str(), REG_EXTENDED | REG_NOSUB); error != 0) {
      std::array<char, 128> reason{};
      regerror(error, &compiled_, reason.data(), reason.size());
      throw std::invalid_argument(complaint + ": " + reason.data());
    }
  }
  regular_expression(const regular_expression&) = delete;
  regular_expression(regular_expression&&) = delete;
  regular_expression& operator=(const regular_expression&) = delete;
  regular_expression& operator=(regular_expression&&) = delete;
  ~regular_expression() { regfree(&compiled_); }

  [[nodiscard]] bool is_found_in(const std::string& text) const {
    return regexec(&compiled_, text.c_str(), 0, nullptr, 0) == 0;
  }

 private:
  regex_t compiled_{};
};

}  // namespace lanewise::plain_text
