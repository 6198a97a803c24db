// Properties that make a report hard to write.

#include <lanewise/properties/suite.hpp>

#include <unistd.h>

#include <string>

namespace lanewise::properties {
namespace {

/// Every byte, a surrogate, U+FFFF and a character that is cut short.
std::string bad_text() {
  std::string text = "caf\xc3\xa9 <&]]>\n";
  for (int byte = 255; byte >= 1; --byte) text += static_cast<char>(byte);
  return text + "\xed\xa0\x80 \xef\xbf\xbf \xe2\x82";
}

const suite registered{
    {"bytes/failure", [](trial&) { throw failure(bad_text()); }},
    {"bytes/note", [](trial& current) { current.note(bad_text() + '\0'); }, sampling::once_per_target},
    {"bytes/skip", [](trial&) { throw skipped(bad_text()); }},
    {"endless", [](trial&) { pause(); }},
};

}  // namespace
}  // namespace lanewise::properties
