#pragma once

#include <cstdlib>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string_view>

#include "report_file.hpp"

namespace lanewise::plain_text {

/// Whether Google Benchmark may write the file that a program's arguments or BENCHMARK_OUT name. If not, says why.
inline bool may_write_benchmark_out(std::span<char* const> words) {
  constexpr std::string_view flag = "--benchmark_out=";
  const char* const preset = std::getenv("BENCHMARK_OUT");
  std::string_view file = preset == nullptr ? "" : preset;
  for (const std::string_view word : words) {
    if (word.starts_with(flag)) file = word.substr(flag.size());
  }
  try {
    require_replaceable(file, benchmark_results, "--benchmark_out");
    return true;
  } catch (const std::invalid_argument& refusal) {
    std::cerr << words.front() << ": " << refusal.what() << '\n';
    return false;
  }
}

}  // namespace lanewise::plain_text
