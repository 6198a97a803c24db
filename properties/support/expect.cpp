#include "properties/support/expect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lanewise::properties {

std::string float_text(long double value) { return fmt::format("{:.17g}", value); }

std::string bytes_text(const void* bytes, std::size_t size) {
  constexpr std::size_t most_shown = 16;
  const std::span shown(static_cast<const unsigned char*>(bytes), std::min(size, most_shown));
  return fmt::format("{{{:02x}{}}}", fmt::join(shown, " "), size > most_shown ? " ..." : "");
}

void fail_at(const char* what, std::size_t index, const std::string& expected, const std::string& found) {
  throw failure(fmt::format("{}[{}] is {}, but should be {}{}", what, index, found, expected,
                            expected == found ? " (they differ further on)" : ""));
}

}  // namespace lanewise::properties
