#include "timeline/source_lines.hpp"

#include <filesystem>
#include <fstream>
#include <string_view>

namespace lanewise::sim::detail::tracing {

std::span<const std::string> source_lines::of(const std::string& path) {
  constexpr std::size_t longest = 240;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const auto [entry, is_new] = files_.try_emplace(path);
  std::vector<std::string>& lines = entry->second;
  std::error_code absent;
  if (!is_new || !std::filesystem::is_regular_file(path, absent)) return lines;
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line);) {
    if (lines.empty() && line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line.size() > longest ? line.substr(0, longest) + "..." : line);
  }
  return lines;
}

}  // namespace lanewise::sim::detail::tracing
