#include "debugger.hpp"
#include "flags.hpp"
#include "runner.hpp"

namespace lanewise::tools {
namespace {

int run(const command& words) {
  const std::optional<run_flags> flags = parse_run_flags(words);
  if (!flags) return 0;
  return flags->gdb ? debug_program(*flags) : run_program(*flags);
}

}  // namespace
}  // namespace lanewise::tools

int main(int argc, char** argv) {
  return lanewise::tools::run_tool("lanewise-run", lanewise::tools::run, {argv, argv + argc});
}
