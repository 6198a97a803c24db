#include "machine_code/state/printing.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

namespace lanewise::sim::machine_code {
namespace {

template <class T>
std::string print_one(const std::string& specification, T value) {
  const int size = std::snprintf(nullptr, 0, specification.c_str(), value);
  std::string text(static_cast<std::size_t>(std::max(size, 0)), ' ');
  static_cast<void>(std::snprintf(text.data(), text.size() + 1, specification.c_str(), value));
  return text;
}

std::string convert(const std::string& specification, const printed_message::argument& value) {
  const char conversion = specification.back();
  if (conversion == 's') return print_one(specification, value.text.c_str());
  if (conversion == 'n') return "";
  if (std::string_view("aAeEfFgG").find(conversion) != std::string_view::npos)
    return print_one(specification, std::bit_cast<f64>(value.bits));
  return print_one(specification, value.bits);  // x86-64 passes integers of every width, and pointers, alike.
}

}  // namespace

std::string printed_message::formatted() const {
  std::size_t taken = 0;
  const auto take = [&] { return taken < arguments.size() ? arguments[taken++] : argument{}; };
  const std::string format = take().text;
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t end = format[at] == '%' ? format.find_first_of("%cdiouxXaAeEfFgGspn", at + 1) : std::string::npos;
    if (end == std::string::npos) {
      text += format[at];
      continue;
    }
    std::string specification;
    for (const char letter : format.substr(at, end + 1 - at)) {
      if (letter == '*') specification += std::to_string(static_cast<i32>(take().bits));
      if (letter != '*' && letter != 'L') specification += letter;
    }
    text += format[end] == '%' ? "%" : convert(specification, take());
    at = end;
  }
  return text;
}

}  // namespace lanewise::sim::machine_code
