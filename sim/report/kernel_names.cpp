#include "report/kernel_names.hpp"

#include <utility>

#include "debuginfo/names.hpp"

namespace lanewise::sim::detail {

std::vector<std::string> kernel_names(std::string_view declared, std::string_view written) {
  std::vector<std::string> names{std::string(declared)};
  if (!written.empty()) names.emplace_back(written);
  if (std::string shown = short_name(declared); shown != declared) names.push_back(std::move(shown));
  int depth = 0;
  for (std::size_t at = 0; at < declared.size(); ++at) {
    const char letter = declared[at];
    if (letter == '<' && depth == 0) names.emplace_back(declared.substr(0, at));
    if (letter == ',' && depth == 1) names.push_back(std::string(declared.substr(0, at)) + '>');
    if (letter == '<' || letter == '(' || letter == '{') ++depth;
    if (letter == '>' || letter == ')' || letter == '}') --depth;
  }
  return names;
}

}  // namespace lanewise::sim::detail
