#include <algorithm>
#include <iostream>

#include "driver.hpp"
#include "request.hpp"
#include "toolchain.hpp"

namespace lanewise::tools {
namespace {

constexpr const char* help = R"(Compiles HIP and CUDA for lanewise's CPU simulator, in place of hipcc or nvcc.
Usage: lanewise-hipcc [FLAGS] FILE...

  --offload-arch=GPU     gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1151, gfx1201, sm_80, sm_89 or sm_90.
                         The default is gfx90a, or sm_90 if a .cu file includes no HIP header. With "any",
                         the program chooses as it runs
  --print-target         Print the GPU that these flags and files choose, and build nothing
  -fsanitize=LIST        address, undefined or both, beside the simulator's checks
  -c, -S, -E, -o FILE    As for any compiler; so are -D, -I, -M..., -W..., -l and -L
  --emit-static-lib      Make an archive instead of a program
  --plain-c++            Give .cpp files no device pass, as nvcc does
  --shared-simulator     Link the simulator's shared library, for a program that loads kernels with dlopen
  -O0 to -O3             Optimise host code and kernels. Findings are the same at every level
  -v                     Print the commands that it runs

LANEWISE_CLANG names clang 19. The program reads lanewise-run's flags from LANEWISE_OPTIONS.
)";

int hipcc(const command& arguments) {
  if (std::ranges::count(arguments, "--help") != 0) {
    std::cout << help;
    return 0;
  }
  if (std::ranges::count(arguments, "--version") != 0 || arguments == command{"-V"}) {
    std::cout << "lanewise-hipcc " LANEWISE_VERSION "\n" << std::flush;
    return process({find_toolchain().clang, "--version"}).wait().code;
  }
  return build(parse_request(arguments));
}

}  // namespace
}  // namespace lanewise::tools

int main(int argc, char** argv) {
  return lanewise::tools::run_tool("lanewise-hipcc", lanewise::tools::hipcc, {argv + 1, argv + argc});
}
