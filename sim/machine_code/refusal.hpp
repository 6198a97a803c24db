#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace lanewise::sim::machine_code {

/// Ends the process with the status of a program that cannot start.
[[noreturn]] inline void refuse_to_run(std::string_view reason) {
  fmt::print(stderr, "lanewise: {}\n", reason);
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(125);
}

}  // namespace lanewise::sim::machine_code
