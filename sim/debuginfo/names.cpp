#include "debuginfo/names.hpp"

#include <fmt/format.h>

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t longest_name = 60;

std::string without_arguments_below(std::string_view name, int kept_depth) {
  std::string kept;
  int depth = 0;
  for (const char letter : name) {
    if (letter == '>') --depth;
    if (depth <= kept_depth) kept += letter;
    if (letter == '<' && depth++ == kept_depth) kept += "...";
  }
  return kept;
}

}  // namespace

std::string short_name(std::string_view name) {
  std::string shown(name);
  for (int depth = 1; depth >= 0 && shown.size() > longest_name; --depth) shown = without_arguments_below(name, depth);
  return shown;
}

xyz coordinates_of(std::uint64_t index, xyz size) {
  return {static_cast<unsigned>(index % size[0]), static_cast<unsigned>(index / size[0] % size[1]),
          static_cast<unsigned>(index / size[0] / size[1])};
}

std::string index_name(std::uint64_t index, xyz size) {
  if (size[1] == 1 && size[2] == 1) return std::to_string(index);
  return fmt::format("({})", fmt::join(coordinates_of(index, size), ", "));
}

}  // namespace lanewise::sim::detail
