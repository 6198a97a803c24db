#include <fmt/core.h>

#include <regex>
#include <set>
#include <sstream>

#include "tools/instrument/instrument.hpp"

namespace lanewise::sim {

std::string add_alignment_checks(std::string_view ir) {
  static const std::regex aligned_operand(R"(ptr (?:\w+ )*?align (\d+) (%[\w.]+))");
  std::istringstream lines{std::string(ir)};
  std::string checked;
  std::set<std::string> locals;  // A check would keep them out of registers.
  for (std::string line; std::getline(lines, line); checked += line + '\n') {
    if (line.starts_with("define ")) locals.clear();
    if (!line.starts_with("  ")) continue;
    if (const std::size_t name_end = line.find(" = alloca "); name_end != std::string::npos)
      locals.insert(line.substr(2, name_end - 2));
    if (!line.starts_with("  call void @llvm.memcpy.") && !line.starts_with("  call void @llvm.memset.")) continue;
    const std::size_t location = line.find(", !dbg ");
    const std::string source_line =
        location == std::string::npos ? "" : line.substr(location, line.find(',', location + 1) - location);
    for (std::sregex_iterator operand(line.begin(), line.end(), aligned_operand), end; operand != end; ++operand) {
      const std::string alignment = operand->str(1);
      const std::string pointer = operand->str(2);
      if (alignment != "1" && !locals.contains(pointer))
        checked +=
            fmt::format("  call void @lanewise_expect_aligned(ptr {}, i64 {}){}\n", pointer, alignment, source_line);
    }
  }
  return checked + "declare void @lanewise_expect_aligned(ptr, i64) nounwind\n";
}

}  // namespace lanewise::sim
