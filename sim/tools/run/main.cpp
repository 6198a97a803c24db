#include "flags.hpp"
#include "runner.hpp"

int main(int argc, char** argv) {
  using namespace lanewise::tools;
  const auto body = [](const command& words) {
    const std::optional<run_flags> flags = parse_run_flags(words);
    return flags ? run_program(*flags) : 0;
  };
  return run_tool("lanewise-run", body, {argv, argv + argc});
}
