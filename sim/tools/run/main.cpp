#include "flags.hpp"
#include "runner.hpp"

namespace lanewise::tools {
namespace {

int run(const command& words) {
  const std::optional<run_flags> flags = parse_run_flags(words);
  return flags ? run_program(*flags) : 0;
}

}  // namespace
}  // namespace lanewise::tools

int main(int argc, char** argv) {
  return lanewise::tools::run_tool("lanewise-run", lanewise::tools::run, {argv, argv + argc});
}
