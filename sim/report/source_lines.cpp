#include "report/source_lines.hpp"

#include <filesystem>
#include <fstream>

#include "base/plain_text.hpp"

namespace lanewise::sim::detail {

std::span<const std::string> source_lines::of(const std::string& path) {
  constexpr std::size_t longest = 240;
  const auto [entry, is_new] = files_.try_emplace(path);
  std::vector<std::string>& lines = entry->second;
  std::error_code absent;
  if (!is_new || !std::filesystem::is_regular_file(path, absent)) return lines;
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line);) {
    if (lines.empty()) line = plain_text::without_byte_order_mark(line);
    if (line.ends_with('\r')) line.pop_back();
    if (line.size() > longest) line.erase(longest).append("...");
    lines.push_back(line);
  }
  return lines;
}

}  // namespace lanewise::sim::detail
