#include "debugger.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <stdexcept>

#include "build.hpp"
#include "console.hpp"
#include "plan.hpp"

namespace lanewise::tools {
namespace {

constexpr int command_not_found = 127;

program build(const run_flags& flags, const scratch_folder& scratch) {
  console out;
  return prepare_programs(flags, scratch, out).front();
}

}  // namespace

int debug_program(const run_flags& flags) {
  const scratch_folder scratch;
  // A breakpoint in a shared library has to wait until that is loaded, and the simulator's threads are of no interest.
  command words{"exec", "gdb", "-q", "-ex", "set breakpoint pending on", "-ex", "set print thread-events off"};
  append(words, {"-ex", *flags.gdb, "-ex", "run", "--args", build(flags, scratch).file});
  append(words, flags.program_arguments);
  setenv("LANEWISE_OPTIONS", round_options(flags, 0).c_str(), 1);
  // Unlike `process`, this leaves Ctrl-C to gdb.
  const int status = std::system(shell_text(words).c_str());
  if (!WIFEXITED(status)) return 128 + WTERMSIG(status);
  if (WEXITSTATUS(status) == command_not_found) throw std::runtime_error("--gdb needs gdb on the PATH");
  return WEXITSTATUS(status);
}

}  // namespace lanewise::tools
