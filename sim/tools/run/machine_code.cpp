#include "machine_code.hpp"

#include <lanewise/core/nearest_target.hpp>

#include <algorithm>
#include <stdexcept>

#include "machine_code/code/architecture.hpp"
#include "tools/hipcc/request.hpp"
#include "tools/support/files.hpp"

namespace lanewise::tools {
namespace {

std::string gpu_for(const command& gpus, target device) {
  std::string chosen;
  for (const std::string& gpu : gpus) {
    if (detail::nearest_target(gpu) != device || gpu == chosen) continue;
    if (!chosen.empty())
      throw std::invalid_argument(chosen.append(" and ").append(gpu) + " run as one target; name one");
    chosen = gpu;
  }
  return chosen.empty() ? std::string(detail::describe(device).name) : chosen;
}

}  // namespace

target target_of_machine_code(const std::string& gpu) {
  std::string known;
  for (const sim::machine_code::architecture& each : sim::machine_code::architectures) {
    if (each.name == gpu) return detail::nearest_target(gpu).value();
    known.append(known.empty() ? "" : ", ").append(each.name);
  }
  throw std::invalid_argument("--machine-code does not know the target '" + gpu + "'; it knows " + known);
}

command machine_code_command(const command& gpus, target device, const command& words,
                             const std::filesystem::path& output) {
  const std::filesystem::path config = program_folder().parent_path() / "lib/lanewise/machine-code.cfg";
  if (!exists(config)) {
    throw std::runtime_error(
        "--machine-code needs LLVM 19, and this lanewise was built without it; install the package llvm-19-dev, and "
        "build it again");
  }
  if (!std::filesystem::exists("/usr/include/hip/amd_detail"))
    throw std::runtime_error("--machine-code needs HIP's headers; install the package libamdhip64-dev");
  const std::string gpu = gpu_for(gpus, device);
  target_of_machine_code(gpu);

  // clang 19 does not know gfx950, and clang 22 has dropped the macro that Debian's HIP headers need.
  command line = gpu == "gfx950" ? command{"clang++-22", "-D__AMDGCN_WAVEFRONT_SIZE=64"} : command{"clang++-19"};
  append(line, {"--config", config, "--offload-arch=" + gpu, "-O3", "-gline-tables-only", "-o", output});
  for (const std::string& word : words) {
    if (!word.starts_with('-')) append(line, {"-x", is_hip_source(word) ? "hip" : "none"});
    line.push_back(word);
  }
  line.emplace_back("-Qunused-arguments");
  return line;
}

}  // namespace lanewise::tools
