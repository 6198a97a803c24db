#include <lanewise/properties/expect.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lanewise::detail {

std::string float_text(long double value) { return fmt::format("{:.17g}", value); }

std::string bytes_text(const void* bytes, std::size_t size) {
  constexpr std::size_t most_shown = 16;
  const std::span shown(static_cast<const unsigned char*>(bytes), std::min(size, most_shown));
  return fmt::format("{{{:02x}{}}}", fmt::join(shown, " "), size > most_shown ? " ..." : "");
}

void fail_at(const char* what, std::size_t index, const std::string& expected, const std::string& found) {
  throw properties::failure(fmt::format("{}[{}] is {}, but should be {}{}", what, index, found, expected,
                                        expected == found ? " (they differ further on)" : ""));
}

}  // namespace lanewise::detail
